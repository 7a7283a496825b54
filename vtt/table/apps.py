from importlib import import_module

from django.apps import AppConfig


class TableConfig(AppConfig):
    name = "vtt.table"

    def ready(self) -> None:
        from vtt.campaigns.navigation import nav

        nav.add("table:table", "Table", "swords", order=10)
        for module in ("receivers", "presence"):
            import_module(f"{self.name}.{module}")
