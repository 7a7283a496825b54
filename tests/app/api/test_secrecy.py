import json

import pytest

from tests.app.api.conftest import attack_hero
from tests.harness.bots import read_until


@pytest.mark.parametrize("system", ["vitality", "simple"])
def test_secret_events_change_nothing_that_a_player_can_fetch_or_hear(table):
    gm, player = table.gm, table.player
    gm.do("set", target="Enemy 2", hidden=True)
    unseen = table.seeded.attack(table.enemy, table.seeded.enemies[1])
    attack = gm.must("fight", unseen)["result"]["attack"]
    gm.do("correct", target="Enemy 2", attack=attack, damage=1)

    before = player.state(), player.events()
    with player.listen() as socket:
        read_until(socket, "current")
        gm.say("/gmroll 1d20")
        gm.say("/w Player 2 The well is poisoned")
        gm.do("damage", target="Enemy 2", amount=1)
        # This rewrites a card that players can read, but not in any way that they can see.
        revised = gm.do("correct", target="Enemy 2", attack=attack, damage=2)["events"]
        assert attack in [event["id"] for event in revised if not event["private"]]
        assert (player.state(), player.events()) == before
        assert player.events(after=before[0]["cursor"])["events"] == []
        gm.say("Nothing stirs.")
        [heard] = [each for each in read_until(socket, "event") if "beat" not in each]
    assert heard["event"]["text"] == "Keeper: Nothing stirs."


@pytest.mark.parametrize("system", ["vitality", "simple"])
def test_a_hidden_attacker_is_nameless(table):
    table.gm.do("set", target="Enemy 1", hidden=True)
    cursor = table.player.state()["cursor"]
    attack_hero(table)
    sent = json.dumps([table.player.state(), table.player.events(after=cursor)])
    assert "Someone unseen" in sent
    assert "Enemy 1" not in sent and table.enemy.code not in sent


@pytest.mark.parametrize("system", ["simple"])
def test_a_closed_sheet_keeps_its_numbers(table):
    attack_hero(table)
    for bot, knows in ((table.gm, True), (table.player, False)):
        enemy = next(each for each in bot.state()["combatants"] if each["name"] == "Enemy 1")
        roll = bot.events()["events"][-1]["exchange"]["beats"][0]
        known = [enemy["health"]["current"], enemy["weapons"], roll["dice"], roll["working"]]
        assert [bool(each) for each in known] == [knows] * 4


def test_a_blind_roll_is_blind_until_it_is_revealed(table):
    done = table.player.say("/blind 1d1+40")
    [event] = done["events"]
    assert "total" not in done["result"] and "41" not in event["text"]
    assert (event["roll"]["total"], event["roll"]["dice"]) == (None, [])
    cursor = table.other.state()["cursor"]
    table.gm.must("commands/reveal_roll", {"entry": event["id"]})
    assert table.other.events(after=cursor)["events"][0]["roll"]["total"] == 41


def test_a_cursor_serves_only_the_seat_it_was_given_to(table):
    cursor = table.gm.state()["cursor"]
    for bot, bad in ((table.player, cursor), (table.gm, cursor[:-4]), (table.gm, "%C3%A9")):
        assert bot.ask(f"events?after={bad}").refusal == (400, "bad_cursor")
