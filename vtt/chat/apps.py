from importlib import import_module

from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "vtt.chat"

    def ready(self) -> None:
        from vtt.campaigns.navigation import nav

        nav.add("chat:log", "Log", "scroll-text", order=50)
        # In the order that /help lists their commands.
        modules = ("rolls", "traits", "talk", "preferences", "macros", "calls", "evenings", "lines")
        for module in (*modules, "roll_card", "controls"):
            import_module(f"{self.name}.{module}")
