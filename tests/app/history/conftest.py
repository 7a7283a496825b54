from tests.app.combat.conftest import game

__all__ = ["game"]
