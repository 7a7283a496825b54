"""Who a whisper is for. Where that is in any doubt it is refused, never guessed."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import reduce
from operator import or_

from combat.rules.refusal import Refusal
from vtt.chat.slash import Line, Suggestion, matching
from vtt.chat.speakers import voices
from vtt.table.state import Table
from vtt.table.viewer import Viewer

MOST_NAMES = 20

_QUOTED = re.compile(r'["“]([^"“”]*)["”]')
_END_OF_NAME = re.compile(r"[\s,:]|$")


@dataclass(frozen=True, slots=True)
class Address:
    name: str
    seats: tuple[str, ...] = ()
    gms: bool = False

    @classmethod
    def of_gms(cls) -> "Address":
        return cls("GM", gms=True)

    def __or__(self, other: "Address") -> "Address":
        return Address(
            f"{self.name}, {other.name}", self.seats + other.seats, self.gms or other.gms
        )


def _directory(table: Table) -> dict[str, set[Address]]:
    """By name in lower case. Only characters with a player are in it, so it gives nothing away."""
    found: defaultdict[str, set[Address]] = defaultdict(set)
    for seat in table.seats.values():
        found[seat.name.lower()].add(Address(seat.name, (seat.code,)))
    people = set(found)
    for voice in table.load(voices):
        player = table.seats.get(voice.seat_id or 0)
        if player and not player.is_gm and voice.name.lower() not in people:
            found[voice.name.lower()].add(Address(voice.name, (player.code,)))
    return {**found, "gm": {Address.of_gms()}}


def addressed(table: Table, text: str) -> tuple[Address, str]:
    """The people named at the start of `text`, then the rest of it."""
    directory = table.load(_directory)
    named: list[Address] = []
    while len(named) < MOST_NAMES:
        address, text = _take_name(directory, text)
        named.append(address)
        if not text.startswith(","):
            return reduce(or_, dict.fromkeys(named)), text.lstrip().removeprefix(":").lstrip()
        text = text[1:].lstrip()
    raise Refusal("too_many", f"A whisper can go to {MOST_NAMES} people.")


def _take_name(directory: dict[str, set[Address]], text: str) -> tuple[Address, str]:
    if quoted := _QUOTED.match(text):
        ends = {quoted[1].strip().lower(): quoted.end()}
    else:
        gaps = _END_OF_NAME.finditer(text[: max(map(len, directory)) + 1])
        ends = {text[: gap.start()].lower(): gap.start() for gap in gaps}
    fits = [(address, end) for name, end in ends.items() for address in directory.get(name, ())]
    if not fits:
        sought = quoted[1] if quoted else text.partition(" ")[0]
        problem = f"Nobody here is called “{sought[:80]}”." if sought else "Say who it is for."
        raise Refusal("unknown_name", f"{problem} Write /w NAME MESSAGE, or /w gm MESSAGE.")
    if len({address.seats for address, _ in fits}) > 1:
        if len({end for _, end in fits}) == 1:
            shared = f"Several here are called {fits[0][0].name}. Use their player’s own name."
            raise Refusal("ambiguous_name", shared)
        choices = " or ".join(f'"{address.name}"' for address, _ in fits)
        raise Refusal("ambiguous_name", f"That could be for {choices}. Put the name in quotes.")
    address, end = fits[-1]
    return address, text[end:]


def suggest_names(table: Table, viewer: Viewer, line: Line) -> list[Suggestion]:
    earlier, comma, typed = line.rest.rpartition(",")
    if comma and not _only_names(table, earlier):
        return []
    others = [
        address.name
        for addresses in table.load(_directory).values()
        for address in addresses
        if address.seats != (viewer.code,)
    ]
    start = f"{earlier}, " if comma else ""
    return [
        Suggestion(f'{start}"{name}" ' if " " in name else f"{start}{name} ", name)
        for name in matching(typed.lstrip(' "“'), sorted(others))
    ]


def _only_names(table: Table, text: str) -> bool:
    try:
        return not addressed(table, text)[1]
    except Refusal:
        return False
