"""What each column of a roster means, and so which system it was written for."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from combat.rules.system import System
from combat.rules.systems import SYSTEMS
from vtt.archive.rosters.cells import could_be_stat, one_line
from vtt.archive.rosters.faults import InvalidRoster, nearest, quote

MOST_COLUMNS = 100

REQUIRED = {
    "vitality": ("Name", "STR", "FIN", "PER"),
    "simple": ("Name", "Level", "Agility", "Speed", "Stamina"),
}
OPTIONAL = {
    "vitality": ("VIT", "Skills", "Defence skills", "Brawls with", "Weapons", "Notes"),
    "simple": ("Max HP", "HP", "Skills", "Weapons", "Armour", "Notes"),
}
OTHER_SPELLINGS = {
    "Name": ("Character", "Character name"),
    "STR": ("Strength",),
    "FIN": ("Finesse",),
    "PER": ("Perception",),
    "VIT": ("Vitality", "Current VIT"),
    "Level": ("Lvl",),
    "HP": ("Hit points", "Current HP"),
    "Max HP": ("Maximum HP", "HP max"),
    "Skills": ("Skill",),
    "Defence skills": ("Defense skills",),
    "Weapons": ("Weapon",),
    "Armour": ("Armor",),
    "Notes": ("Note",),
}
# Columns of numbers that are no stat. The empty one is “#”.
NOT_STATS = {"", "id", "no", "number", "row", "index", "age", "xp", "total", "hp", "vit", "armour"}


def _key(heading: str) -> str:
    """Without case, spacing or punctuation, so that “VIT (%)” and “max_hp” are understood."""
    return re.sub(r"[\W_]+", "", heading).casefold()


_HEADINGS = {
    _key(spelling): heading
    for headings in (*REQUIRED.values(), *OPTIONAL.values())
    for heading in headings
    for spelling in (heading, *OTHER_SPELLINGS.get(heading, ()))
}


@dataclass(frozen=True, slots=True)
class Columns:
    system: System
    # Where each of the system's own headings is, and each stat beyond its own.
    places: dict[str, int]
    extra_stats: dict[str, int]
    ignored: tuple[str, ...]


def count_headings(cells: Iterable[str]) -> int:
    return len({_HEADINGS.get(_key(cell)) for cell in cells} - {None})


def read_columns(
    headings: Sequence[str],
    rows: Sequence[Sequence[str]],
    expected: System | None,
    campaign_stats: Collection[str],
) -> Columns:
    if len(headings) > MOST_COLUMNS:
        raise InvalidRoster(f"a roster can have at most {MOST_COLUMNS} columns.")
    system = _system({_HEADINGS.get(_key(heading), "") for heading in headings}, expected)
    own = REQUIRED[system.key] + OPTIONAL[system.key]
    stats = {_key(stat): stat for stat in campaign_stats}
    places: dict[str, int] = {}
    extra_stats: dict[str, int] = {}
    unknown: dict[str, int] = {}
    for place, typed in enumerate(map(one_line, headings)):
        key = _key(typed)
        if key in stats:
            _claim(extra_stats, stats[key], place)
        elif _HEADINGS.get(key) in own:
            _claim(places, _HEADINGS[key], place)
        elif typed:
            unknown[typed] = place

    if missing := [heading for heading in REQUIRED[system.key] if heading not in places]:
        raise InvalidRoster(f"a {system.title} roster needs a column for {', '.join(missing)}.")
    for typed, place in unknown.items():
        if meant := nearest(typed, set(own) - set(places), likeness=0.82):
            raise InvalidRoster(f"is the heading {quote(typed)} meant to be {meant}?")
        if _holds_a_stat(typed, [row[place] for row in rows if place < len(row) and row[place]]):
            extra_stats[typed] = place
    ignored = tuple(typed for typed in unknown if typed not in extra_stats)
    return Columns(system, places, extra_stats, ignored)


def _claim(places: dict[str, int], heading: str, place: int) -> None:
    if places.setdefault(heading, place) != place:
        raise InvalidRoster(f"there are two columns for {heading}. Keep one.")


def _system(found: set[str], expected: System | None) -> System:
    fit = {system: len(found & set(system.sheet.core_stats)) for system in SYSTEMS.values()}
    best = [system for system in fit if fit[system] == max(fit.values())]
    if expected is None and len(best) > 1:
        raise InvalidRoster(
            "the columns do not say which system this is. Give either STR, FIN and PER, "
            "or Agility, Speed and Stamina."
        )
    if expected and expected not in best:
        raise InvalidRoster(
            f"these are the columns of a {best[0].title} roster, "
            f"and this campaign plays {expected.title}."
        )
    return expected or best[0]


def _holds_a_stat(heading: str, values: list[str]) -> bool:
    """One bad cell among numbers must be reported, and not make the whole column vanish."""
    numbers = sum(map(could_be_stat, values))
    return _key(heading) not in NOT_STATS and numbers > 0 and numbers * 2 >= len(values)
