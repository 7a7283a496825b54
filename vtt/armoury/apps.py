from importlib import import_module

from django.apps import AppConfig


class ArmouryConfig(AppConfig):
    name = "vtt.armoury"

    def ready(self) -> None:
        from vtt.campaigns.navigation import nav

        nav.add("armoury:armoury", "Armoury", "axe", order=30)
        nav.add("armoury:bestiary", "Bestiary", "paw-print", order=60, gm_only=True)
        import_module(f"{self.name}.seeding")
