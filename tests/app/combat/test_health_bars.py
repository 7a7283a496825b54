import re

import pytest

from tests.app.combat.playing import in_simple


@in_simple
@pytest.mark.parametrize(("left", "bar"), [(1, 1), (100, 34), (299, 99), (300, 100), (0, 0)])
def test_a_bar_is_as_long_on_the_sheet_as_on_the_tracker(game, gm, client_of, left, bar):
    for id in (game.mara, game.tobin, game.bandit):
        game.do(gm, "leave", target=id)
    giant = game.add("Giant", max_hp=300)
    game.do(gm, "damage", target=giant, amount=300 - left)
    sheet = client_of(gm).get(game.stored(giant).get_absolute_url()).text
    for html in (sheet, game.pane(gm, "tracker")):
        assert re.findall(r'<meter [^>]*value="(\d+)"', html) == [str(bar)]
