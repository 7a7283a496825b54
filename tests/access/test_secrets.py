"""A GM makes every kind of secret, and no byte sent to a player holds any of them."""

import asyncio
import re

import pytest

from tests.access.recording import Recording
from tests.access.world import SECRET
from tests.app.combat.playing import SHEETS, Game
from tests.app.journal.conftest import png
from tests.harness.bots import seed_with_tokens
from vtt.campaigns.models import Seat
from vtt.characters.creation import create_character

# Searching for SECRET finds each of these, yet a page that repeats the search holds none of them.
MARKERS = {
    kind: f"{SECRET}{kind}"
    for kind in (
        *("lurker", "weapon", "skill", "armour", "creature", "encounter", "notes"),
        *("title", "page", "whisper", "roll", "scene", "label"),
    )
}
BLIND_ROLL, BLIND_TOTAL = "1d1+987653", "987654"


def seed(system):
    """Two sheets wait off stage: one to be hidden, and one to be seen but kept closed."""
    [(table, tokens)] = seed_with_tokens(system, enemies=1, physical_dice=True)
    game = Game(Seat.objects.get(role="gm"))

    def npc(name, weapon, **more):
        sheet = SHEETS[system](3) | {"name": name, **more}
        sheet["weapons"][0]["name"] = weapon
        given = game.system.sheet.model_validate(sheet).model_dump_json(by_alias=True)
        renamed = re.sub('"(Blades|Cut)"', f'"{MARKERS["skill"]}"', given)
        made = game.system.sheet.model_validate_json(renamed)
        return create_character(game.campaign, made, npc=True).code

    mail = {"armour": {"name": MARKERS["armour"], "tech_level": 3, "concussive": 1}}
    lurker = npc(MARKERS["lurker"], MARKERS["weapon"])
    return table, tokens, lurker, npc("Knight", "Knife", **(mail if system == "simple" else {}))


async def prepare(gm, table, lurker):
    """Returns the markers that the server chose."""
    gm.submit("bestiary/new/", name=MARKERS["creature"])
    gm.submit("encounters/", name=MARKERS["encounter"])
    hero = table.players[0].character.code
    gm.submit(f"characters/{hero}/edit/gm_notes/", text=MARKERS["notes"])
    gm.fetch(f"characters/{lurker}/portrait/upload/", {"portrait": png("red")})
    page = {"title": MARKERS["title"], "text": MARKERS["page"], "picture": png("gold")}
    gm.submit("journal/new/upload/", "journal/new/", **page)
    scene = gm.submit("maps/blank/", name=MARKERS["scene"], grid="square").split("/")[-2]
    label = {"points": [[90, 90]], "colour": "#ffffff", "width": 4, "text": MARKERS["label"]}
    await gm.command("map.draw", scene=scene, **label)
    gm.panes.add(f"map:{scene}")

    [portrait] = gm.server.data.glob("uploads/**/portraits/*")
    picture = max(gm.server.data.glob("uploads/**/handouts/*"), key=lambda f: f.stat().st_size)
    return {
        "lurker’s id": lurker.encode(),
        "scene’s id": scene.encode(),
        "portrait’s address": portrait.stem.encode(),
        "portrait": portrait.read_bytes(),
        "picture": picture.read_bytes(),
    }


async def talk(gm, player):
    await gm.command("chat", text=f"/w Player 2 {MARKERS['whisper']}")
    await gm.command("chat", text=f"/gmroll 1d20 {MARKERS['roll']}")
    await player.command("chat", text=f"/blind {BLIND_ROLL}")


async def fight(gm, player, table, lurker, knight):
    hero, do = table.players[0].character, gm.page.do
    aim = {"location": "left_arm"} if table.system == "simple" else {}

    async def attack(attacker, weapon, target):
        """In SIMPLE, with dice that wound."""
        dice = {"dice": [6, 6, 6, 1]} if aim and attacker != hero.code else {}
        await do("grant_attack", target=attacker)
        made = await do("attack", attacker=attacker, target=target, weapon=weapon, **aim | dice)
        return made["attack"]

    await do("join", target=lurker, side="Enemies", hidden=True)
    await do("join", target=knight, side="Enemies")
    await do("begin")
    await attack(hero.code, hero.weapon, knight)
    cut = await attack(knight, "Knife", hero.code)
    stab = await attack(lurker, MARKERS["weapon"], hero.code)
    await player.look_everywhere(SECRET)
    await player.page.do("take", defender=hero.code, attack=stab)
    await do("undo")

    async with player.offline():
        await do("take", defender=hero.code, attack=stab)
        await do("correct", target=hero.code, attack=stab, damage=1)
    await do("correct", target=hero.code, attack=stab, damage=2)
    await do("take", defender=hero.code, attack=cut)
    await do("damage", target=lurker, amount=2)
    await do("condition", target=lurker, name="Winded", rounds=1)
    await do("next_round")
    await do("end")
    await do("undo")
    await do("end")


async def play(server, table, tokens, lurker, knight):
    gm, player = (
        Recording(server, table.path, person, tokens[person.name])
        for person in (table.gm, table.players[0])
    )
    async with gm, player:
        chosen = await prepare(gm, table, lurker)
        await talk(gm, player)
        await fight(gm, player, table, lurker, knight)
        await gm.command("chat", text="/evening The morning after")
        player.hear_until("The morning after")
        await gm.look_everywhere(SECRET)
        # A player might also have read the GM's addresses over their shoulder.
        player.addresses |= gm.addresses
        player.panes |= gm.panes
        await player.look_everywhere(SECRET)
    return gm, player, chosen


@pytest.mark.parametrize("system", ["vitality", "simple"])
def test_no_byte_sent_to_a_player_holds_a_secret(start_server, system):
    server = start_server(env={"RIPOSTE_COMMANDS_A_SECOND": "1000"})
    gm, player, chosen = asyncio.run(play(server, *server.run(seed, system)))
    typed = MARKERS | {"blind total": BLIND_TOTAL}
    markers = {kind: marker.encode() for kind, marker in typed.items()} | chosen
    if system == "vitality":
        del markers["armour"]  # It has none.

    assert [kind for kind, marker in markers.items() if not gm.sources_of(marker)] == []
    leaks = {
        kind: found for kind, marker in markers.items() if (found := player.sources_of(marker))
    }
    assert not leaks, str(leaks)
    # The player's recording is of the same evening, by every road.
    heard = " ".join(player.sources_of(b"Someone unseen"))
    for road in ("the socket", "the API's socket", "/log/csv/", "/log/markdown/"):
        assert road in heard
    assert any("/defend/" in source for source in player.sources_of(b"<form"))
    assert any("/fights/" in source for source in player.sources_of(b"Health over time"))
    print(f"{len(markers)} markers, {sum(len(sent) for _, sent in player.sent):,} bytes")
