from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "vtt.api"

    def ready(self) -> None:
        from vtt.campaigns.navigation import settings_tabs

        settings_tabs.add("tokens:all", "API", "plug", 60, gm_only=True)
