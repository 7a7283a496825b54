"""Turning a bestiary entry into NPCs, each with its own number and health."""

import re

from combat.rules.given import LONGEST_NAME
from combat.rules.refusal import Refusal
from vtt.armoury.models import Creature
from vtt.campaigns.models import Campaign
from vtt.characters.creation import check_room, new_character
from vtt.characters.fighters import system_of
from vtt.characters.models import Character

MOST_AT_ONCE = 50
NUMBER_DIGITS = 6


def spawn(campaign: Campaign, creature: Creature, count: int) -> list[Character]:
    """Call it inside an act, whose lock keeps two GMs from taking the same numbers."""
    if not 1 <= count <= MOST_AT_ONCE:
        raise Refusal("bad_count", f"Add between 1 and {MOST_AT_ONCE} at a time.")
    check_room(campaign, count)
    sheet = creature.read_sheet(system_of(campaign))
    return Character.objects.bulk_create(
        new_character(
            campaign, sheet.model_copy(update={"name": name}), npc=True, pack=creature.pack
        )
        for name in _next_names(campaign, creature.name, count)
    )


def _next_names(campaign: Campaign, name: str, count: int) -> list[str]:
    """A plain “Bandit” counts as the first. The deleted keep their numbers, as they may return."""
    stem = name[: LONGEST_NAME - NUMBER_DIGITS - 1].rstrip()
    numbered = re.compile(rf"{re.escape(stem)} ([0-9]{{1,{NUMBER_DIGITS}}})")
    last = 0
    for taken in campaign.characters.filter(name__startswith=stem).values_list("name", flat=True):
        found = numbered.fullmatch(taken)
        last = max(last, int(found[1]) if found else int(taken == name))
    if count == 1 and not last:
        return [name]
    return [f"{stem} {last + step}" for step in range(1, count + 1)]
