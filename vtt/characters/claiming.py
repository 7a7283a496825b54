"""A player with no character takes one that nobody plays."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from combat.rules.refusal import Refusal
from vtt.characters import access
from vtt.characters.commands import OnCharacter
from vtt.characters.fighters import READS_BODIES, fighter_of, system_of
from vtt.characters.figures import figures_for
from vtt.characters.models import Character
from vtt.characters.ownership import hand_over, player_of
from vtt.characters.summaries import Summary
from vtt.table.acts import Act
from vtt.table.commands import command
from vtt.table.fragments import Fragment
from vtt.table.panes import pane
from vtt.table.state import Table
from vtt.table.viewer import Viewer

MOST_OFFERED = 24


@dataclass(frozen=True, slots=True)
class Offer:
    campaign: str
    characters: tuple[Summary, ...]


@command("claim")
def claim(act: Act, fields: Mapping[str, Any]) -> Mapping[str, Any]:
    character = access.readable(
        act.campaign, act.viewer, OnCharacter.model_validate(fields).character
    )
    if act.viewer.is_gm:
        raise Refusal("invalid", "A GM already runs every character.")
    if player := player_of(act.table, character.seat_id):
        raise Refusal("taken", f"{player.name} already plays {character.name}.")
    if not _unclaimed(act.table).filter(pk=character.pk, dead=False).exists():
        raise Refusal("forbidden", f"{character.name} is not free to play. Ask the GM.")
    if act.viewer.seat_id in _seats_with_characters(act.table):
        raise Refusal("forbidden", "You already have a character. The GM can hand you another.")
    hand_over(act, character, act.viewer)
    act.post("claimed", {"player": act.viewer.name, "name": character.name})
    return {"notice": f"You are playing {character.name}."}


@pane("claim", personal=True, players_only=True)
def offer(table: Table, viewer: Viewer) -> list[Fragment]:
    if viewer.is_gm or not viewer.plays or viewer.seat_id in table.load(_seats_with_characters):
        return []
    return table.load(_offer)


def _seats_with_characters(table: Table) -> set[int | None]:
    played = table.campaign.characters.filter(deleted=False, seat__isnull=False)
    return set(played.values_list("seat", flat=True))


def _unclaimed(table: Table) -> QuerySet[Character]:
    playing = [seat_id for seat_id, seat in table.seats.items() if seat.plays]
    return table.campaign.characters.filter(npc=False, deleted=False).exclude(seat__in=playing)


def _candidates(table: Table) -> list[Summary]:
    system, figures = system_of(table.campaign), figures_for(table.campaign)
    # The dead are sifted out later; more are read so that they do not crowd out the living.
    characters = _unclaimed(table).order_by("name", "pk")[: MOST_OFFERED * 4]
    return [Summary.of(each, fighter_of(each, system), figures) for each in characters]


def _offer(table: Table) -> list[Fragment]:
    """All that a fight can change here is who is dead, so that alone is read again."""
    candidates = table.load(_candidates)
    dead = table.campaign.characters.filter(code__in=[each.code for each in candidates], dead=True)
    gone = set(dead.values_list("code", flat=True))
    living = tuple(each for each in candidates if each.code not in gone)[:MOST_OFFERED]
    return [Fragment("claim", "characters/claim.html", Offer(table.campaign.code, living))]


READS_BODIES.append(_offer)
