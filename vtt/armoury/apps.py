from importlib import import_module

from django.apps import AppConfig


class ArmouryConfig(AppConfig):
    name = "vtt.armoury"

    def ready(self) -> None:
        import_module(f"{self.name}.seeding")
