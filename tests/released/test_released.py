import shutil

import pytest

from tests.app.archive.conftest import imported
from tests.app.archive.pages import crawl
from tests.app.combat.playing import Game
from tests.released import archives, releases
from vtt.campaigns.models import Seat


def play_on(gm):
    """Every saved campaign stops with an attack on Mara, a few steps after an earlier fight."""
    pages = crawl(gm)
    failed = [url for url, page in pages.items() if page.status_code >= 400]
    # A blow on an NPC who has since been cleared away can no longer be corrected.
    assert [url for url in failed if "/correct/" not in url] == []
    assert any(page["Content-Type"] == "image/webp" for page in pages.values())
    game = Game(gm)
    [attack] = game.fight.pending
    health = game.stored(attack.target).health
    game.do(gm, "take", defender=attack.target, attack=attack.id)
    assert game.stored(attack.target).health < health
    while game.stage.memory.title != "Ambush":
        game.do(gm, "undo")
    assert game.stored(attack.target).health == health
    return game.system.key


def play_every_campaign():
    return sorted(map(play_on, Seat.objects.account_gms()))


@pytest.mark.django_db
@pytest.mark.parametrize("archive", archives(), ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_released_archive_imports_and_plays_on(archive):
    assert play_on(imported(archive)) == archive.stem


@pytest.mark.parametrize("release", releases(), ids=lambda folder: folder.name)
def test_a_released_database_starts_and_plays_on(release, start_server, tmp_path):
    server = start_server(data=shutil.copytree(release / "data", tmp_path / "data"))
    assert server.run(play_every_campaign) == ["simple", "vitality"]
