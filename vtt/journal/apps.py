from importlib import import_module

from django.apps import AppConfig


class JournalConfig(AppConfig):
    name = "vtt.journal"

    def ready(self) -> None:
        from vtt.campaigns.navigation import nav

        nav.add("journal:contents", "Journal", "book-open", order=40)
        for module in ("commands", "panes"):
            import_module(f"{self.name}.{module}")
