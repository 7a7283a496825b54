from importlib import import_module

from django.apps import AppConfig

REGISTERING = (
    "actions.fight",
    "actions.approval",
    "actions.defences",
    "actions.npcs",
    "actions.moderation",
    "actions.typed",
    "projections.combatants",
    "projections.controls",
    "projections.exchanges",
    "projections.first_steps",
    "projections.notes",
    "projections.prompts",
    "projections.waiting",
    "receivers",
    "house_rules.views",
    "history.views",
    "preparation.views.encounters",
)


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        for module in REGISTERING:
            import_module(f"{self.name}.{module}")
