from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class AccountsConfig(AppConfig):
    name = "vtt.accounts"

    def ready(self) -> None:
        from vtt.accounts.devices import remember_device

        user_logged_in.connect(remember_device)
