from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.app.api.conftest import attack_hero
from tests.harness.bots import Bot, seed_with_tokens

both_systems = pytest.mark.parametrize("system", ["vitality", "simple"])


def health(bot, name):
    return next(each["health"] for each in bot.state()["combatants"] if each["name"] == name)


@both_systems
def test_a_prompt_holds_its_odds_and_the_request_that_answers_it(table):
    attack = attack_hero(table)
    assert table.other.state()["prompts"] == table.spectator.state()["prompts"] == []
    [prompt] = table.player.state()["prompts"]
    *defences, take = prompt["choices"]
    [best] = [choice for choice in defences if choice["best"]]
    assert 0 <= max(choice["chance"] for choice in defences) == best["chance"] <= 1
    assert take["body"] == {"do": "take", "defender": table.hero.code, "attack": attack}

    [event] = table.player.must(best["path"].removeprefix("/api/"), best["body"])["events"]
    assert event["id"] == attack and event["exchange"]["outcome"] != "pending"
    assert any(beat["dice"] for beat in event["exchange"]["beats"])
    assert table.player.ask("fight", take["body"]).refusal == (409, "nothing_pending")


@both_systems
def test_characters_are_known_by_name(table):
    done = table.player.must(
        "fight", table.hero_attacks | {"attacker": "hero 1", "target": "Enemy 1"}
    )
    [event] = done["events"]
    assert event["id"] == done["result"]["attack"]
    assert event["exchange"]["target"] == {"code": table.enemy.code, "name": "Enemy 1"}
    said = table.player.must("chat", {"text": "Stand aside", "as": "Hero 1"})
    assert said["events"][0]["speech"]["in_character"]


def namesakes(code):
    from vtt.characters.models import Character
    from vtt.table.acts import touch

    for enemy in Character.objects.filter(campaign__code=code, npc=True):
        enemy.name = enemy.sheet["name"] = "Twin"
        enemy.save()
        touch(enemy.campaign_id)


def test_a_name_is_ambiguous_only_to_those_who_see_both(table, shared_server):
    shared_server.run(namesakes, table.seeded.code)
    attack = table.hero_attacks | {"target": "twin"}
    assert table.player.ask("fight", attack).refusal == (422, "ambiguous")
    table.gm.do("set", target=table.enemy.code, hidden=True)
    assert table.gm.ask("fight", attack).refusal == (422, "ambiguous")
    [event] = table.player.must("fight", attack, key="once")["events"]
    assert event["exchange"]["target"]["code"] == table.seeded.enemies[1].code
    table.gm.do("set", target=table.enemy.code, hidden=False)
    assert table.player.must("fight", attack, key="once")["repeated"]


def test_the_hidden_and_the_absent_are_refused_alike(table):
    table.gm.do("set", target="Enemy 1", hidden=True)
    hidden, by_code, absent = (
        table.player.ask("fight", table.hero_attacks | {"target": target})
        for target in ("Enemy 1", table.enemy.code, "Nobody")
    )
    assert hidden == by_code == absent and absent.refusal == (422, "unknown_target")


def test_a_repeated_key_acts_once_and_gives_the_same_cards(table):
    harm = {"do": "damage", "target": "Hero 1", "amount": 7}
    before = health(table.gm, "Hero 1")["current"]
    with ThreadPoolExecutor(6) as senders:
        replies = list(senders.map(lambda _: table.gm.must("fight", harm, key="k1"), range(6)))
    assert sorted(reply["repeated"] for reply in replies) == [False] + [True] * 5
    assert all(reply["events"] == replies[0]["events"] != [] for reply in replies)
    assert health(table.gm, "Hero 1")["current"] == before - 7


def test_a_repeated_answer_gives_the_exchange_that_it_settled(table):
    take = {"do": "take", "defender": "Hero 1", "attack": attack_hero(table)}
    first, again = (table.player.must("fight", take, key="k") for _ in range(2))
    assert again["repeated"] and again["events"] == first["events"] != []


def test_the_tables_terms_hold(table):
    attack = attack_hero(table)
    defend = {"do": "defend", "defender": "Hero 1", "with": "evade"}
    named = defend | {"attack": attack}
    for bot, path, body, refusal in [
        (table.player, "fight", defend, (422, "invalid")),
        (table.player, "fight", named | {"dice": [6, 6]}, (403, "forbidden")),
        (table.other, "fight", named, (403, "forbidden")),
        (table.spectator, "fight", named, (403, "forbidden")),
        (
            table.player,
            "fight",
            {"do": "heal", "target": "Hero 1", "amount": 5},
            (403, "forbidden"),
        ),
        (table.player, "commands/pause", {"on": True}, (403, "forbidden")),
        (table.gm, "fight", {"do": "next_round"}, (409, "no_encounter")),
        (table.gm, "fight", {"do": "dance"}, (422, "unknown_do")),
        (table.gm, "commands/dance", {}, (404, "unknown_command")),
        (table.gm, "fight", b"{", (400, "bad_json")),
        (table.gm, "fight", [], (422, "invalid")),
        (table.gm, "chat", {"text": "x" * 200_000}, (413, "too_long")),
    ]:
        answer = bot.ask(path, body)
        assert answer.refusal == refusal and answer.body["error"], body
    assert table.gm.ask("chat", {"text": "Hello"}, key="no spaces").refusal == (422, "invalid")
    assert table.gm.events()["events"][-1]["id"] == attack


def test_typed_dice_are_marked_where_the_gm_allows_them(shared_server):
    [(seeded, tokens)] = shared_server.run(seed_with_tokens, "vitality", physical_dice=True)
    gm, player = Bot(shared_server, tokens["Keeper"]), Bot(shared_server, tokens["Player 1"])
    attack = gm.must("fight", seeded.attack(seeded.enemies[0], seeded.players[0].character))
    answer = {"defender": "Hero 1", "with": "evade", "dice": [1, 2], **attack["result"]}
    [event] = player.do("defend", **answer)["events"]
    [defence] = [beat for beat in event["exchange"]["beats"] if "own dice" in beat["label"]]
    assert defence["dice"] == [1, 2]


def test_a_called_roll_is_a_prompt(table):
    table.gm.say("/call 2d1+3")
    [prompt] = table.player.state()["prompts"]
    roll = prompt["choices"][0]
    assert table.player.must("commands/answer_call", roll["body"])["result"]["total"] == 5
    assert table.player.state()["prompts"] == []


def test_approval_is_a_prompt_for_the_gm(table):
    asked = table.player.must("fight", table.hero_attacks | {"also": ["Enemy 2"]})
    assert asked["events"] == []
    [prompt] = table.gm.state()["prompts"]
    assert len(table.gm.must("commands/approve", prompt["choices"][0]["body"])["events"]) == 2


@pytest.mark.parametrize("system", ["simple"])
def test_state_follows_the_turns(table):
    table.gm.do("begin", title="The ford")
    state = table.player.state()
    assert (state["round"], state["encounter"]) == (1, "The ford")
    assert state["turn"] == state["combatants"][0]["code"]
    [mine] = [each for each in state["combatants"] if each["yours"]]
    assert table.hero.weapon in mine["weapons"]
