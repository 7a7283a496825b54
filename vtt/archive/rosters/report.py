"""What `riposte check` says of a roster."""

from typing import Any

from combat.rules.scenario.characters import write_fighter
from combat.rules.state import Fighter
from vtt.archive.rosters.reading import read_roster
from vtt.armoury.starter import starter_set


def report(raw: bytes) -> tuple[dict[str, Any], list[str]]:
    """The characters as a scenario would list them, and remarks on what was left out."""
    roster = read_roster(raw, lambda system: starter_set(system).gear)
    system = roster.columns.system
    characters = [
        write_fighter(system, Fighter(one.sheet.name, one.sheet, one.health, pack=one.pack))
        | ({"notes": one.notes} if one.notes else {})
        for one in roster.recruits
    ]
    remarks = [f"The column “{heading}” is left out." for heading in roster.columns.ignored]
    return {"system": system.key, "characters": characters}, remarks
