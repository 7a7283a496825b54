"""Commands go through a running table, so these tests share a real server."""

import shutil
from collections import defaultdict
from types import SimpleNamespace

import pytest

from tests.harness.bots import Bot, seed_with_tokens
from tests.harness.server import Server


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory, migrated_data):
    server = Server(tmp_path_factory.mktemp("api"), env={"RIPOSTE_COMMANDS_A_SECOND": "100000"})
    shutil.copytree(migrated_data, server.data)
    with server:
        yield server
    assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="package")
def spare_tables():
    return defaultdict(list)


@pytest.fixture
def table(shared_server, spare_tables, system):
    """Hero 1 and 2 against Enemy 1 and 2, with a bot in each seat."""
    if not spare_tables[system]:
        spare_tables[system] += shared_server.run(seed_with_tokens, system, 10)
    seeded, tokens = spare_tables[system].pop()
    gm, player, other, spectator = (Bot(shared_server, token) for token in tokens.values())
    hero, enemy = seeded.players[0].character, seeded.enemies[0]
    return SimpleNamespace(
        seeded=seeded,
        gm=gm,
        player=player,
        other=other,
        spectator=spectator,
        hero=hero,
        enemy=enemy,
        hero_attacks=seeded.attack(hero, enemy),
        enemy_attacks=seeded.attack(enemy, hero),
    )


def attack_hero(table):
    """Returns the id of an attack that waits for the hero's answer."""
    while True:
        [event] = table.gm.must("fight", table.enemy_attacks)["events"]
        if event["exchange"]["outcome"] == "pending":
            return event["id"]
