"""Sets of players, written as the log writes its readers. GMs belong to every one."""

import re
from collections.abc import Collection, Iterable

from vtt.table.state import Table
from vtt.table.viewer import EVERYONE, GMS, Viewer, readers

NO_PLAYER = GMS


def circle(codes: Iterable[str]) -> str:
    return readers(*sorted(codes), gms=True)


def named_in(players: str) -> set[str]:
    return set(re.findall(r"\[(.+?)]", players.replace(GMS, "")))


def joined(one: str, other: str) -> str:
    return EVERYONE if EVERYONE in (one, other) else circle(named_in(one) | named_in(other))


def shared(one: str, other: str) -> str:
    if EVERYONE in (one, other):
        return other if one == EVERYONE else one
    return circle(named_in(one) & named_in(other))


def without(players: str, leaving: str, seated: Collection[Viewer]) -> str:
    if leaving == EVERYONE:
        return NO_PLAYER
    before = {seat.code for seat in seated} if players == EVERYONE else named_in(players)
    return circle(before - named_in(leaving))


def players_at(table: Table) -> list[Viewer]:
    """Everyone who can be chosen, spectators included."""
    return [seat for seat in table.seats.values() if not seat.is_gm]


def in_words(players: str, seated: Collection[Viewer]) -> str:
    """Empty if the circle holds nobody who still has a seat."""
    if players == EVERYONE:
        return "everyone"
    return ", ".join(seat.name for seat in seated if seat.may_read(players))
