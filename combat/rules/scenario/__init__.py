"""A fight as a JSON file: `read_scenario` and `replay` play one, `export` writes one."""

from combat.rules.scenario.exporting import export
from combat.rules.scenario.faults import InvalidScenario
from combat.rules.scenario.playing import UNDO, Move, Playback, Report, replay
from combat.rules.scenario.reading import MAX_BYTES, read_scenario

__all__ = [
    "MAX_BYTES",
    "UNDO",
    "InvalidScenario",
    "Move",
    "Playback",
    "Report",
    "export",
    "read_scenario",
    "replay",
]
