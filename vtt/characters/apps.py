from importlib import import_module

from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "vtt.characters"

    def ready(self) -> None:
        from vtt.campaigns.navigation import nav

        nav.add("characters:list", "Characters", "users", order=20)
        for module in ("commands", "claiming", "log_cards", "sheet_pane"):
            import_module(f"{self.name}.{module}")
