import pytest

from tests.app.combat.playing import Game


@pytest.fixture
def game(gm, player, other_player):
    """Mara (the player's) and Tobin (the other player's) face a Bandit, in round 1."""
    game = Game(gm)
    game.mara = game.add("Mara", seat=player, speed=5)
    game.tobin = game.add("Tobin", seat=other_player, speed=4)
    game.bandit = game.add("Bandit", npc=True)
    game.do(gm, "begin")
    return game
