"""Lines of chat that a seat has saved under a name."""

import re
from dataclasses import replace

from combat.rules import notation
from combat.rules.refusal import Refusal
from vtt.chat.lines import carry_out
from vtt.chat.preferences import prefer, preferences_of
from vtt.chat.rolls import ROLLERS
from vtt.chat.slash import Line, Reply, Suggestion, first_word, look_up, matching, slash
from vtt.table.acts import Act
from vtt.table.state import Table
from vtt.table.viewer import Viewer

MOST_MACROS = 50
LONGEST_NAME = 24
LONGEST_MACRO = 500


def macros_of(table: Table, viewer: Viewer) -> dict[str, str]:
    return dict(sorted(preferences_of(table, viewer).macros.items()))


def _names(table: Table, viewer: Viewer, line: Line) -> list[Suggestion]:
    macros = macros_of(table, viewer)
    return [Suggestion(name, name, macros[name]) for name in matching(line.rest, macros)]


def _for_editing(table: Table, viewer: Viewer, line: Line) -> list[Suggestion]:
    return [
        Suggestion(f"{name} {text}", name, text) for name, _, text in _names(table, viewer, line)
    ]


@slash(
    "macro",
    "NAME COMMAND",
    "Save dice or a command as a button: /macro sneak 2d7+1.",
    complete=_for_editing,
)
def save(act: Act, line: Line) -> Reply:
    name, text = first_word(line.rest)
    if not (text and re.fullmatch(rf"[\w'’+-]{{1,{LONGEST_NAME}}}", name)):
        raise Refusal(
            "invalid",
            f"Give a one-word name of up to {LONGEST_NAME} letters, then what it should do, "
            "as in /macro sneak 2d7+1.",
        )
    if len(text) > LONGEST_MACRO:
        raise Refusal("too_long", f"A macro holds {LONGEST_MACRO} characters.")
    text = text if text.startswith("/") else f"/roll {text}"
    _check(text, act.viewer)
    macros = macros_of(act.table, act.viewer) | {name.lower(): text}
    if len(macros) > MOST_MACROS:
        raise Refusal("too_many", f"A seat can keep {MOST_MACROS} macros. /forget one first.")
    prefer(act, macros=macros)
    return {"notice": f"Saved. Click “{name.lower()}” or type /m {name.lower()}."}


def _check(text: str, viewer: Viewer) -> None:
    """Better to hear of a slip now than in the middle of a fight."""
    name, rest = first_word(text)
    handle = look_up(name[1:], viewer).handle
    if handle in (save, run, forget):
        raise Refusal("invalid", "A macro cannot run, save or forget a macro.")
    if handle in ROLLERS:
        try:
            notation.read(rest)
        except notation.NotationError as error:
            raise Refusal("bad_dice", str(error)) from error


def _saved(act: Act, name: str) -> str:
    if text := macros_of(act.table, act.viewer).get(name.lower()):
        return text
    raise Refusal("unknown_macro", f"You have no macro called “{name[:LONGEST_NAME]}”.")


@slash("m", "NAME", "Run one of your macros.", complete=_names)
def run(act: Act, line: Line) -> Reply:
    return carry_out(act, replace(line, rest=_saved(act, line.rest)))


@slash("forget", "NAME", "Delete one of your macros.", complete=_names)
def forget(act: Act, line: Line) -> Reply:
    text = _saved(act, line.rest)
    macros = macros_of(act.table, act.viewer)
    del macros[line.rest.lower()]
    prefer(act, macros=macros)
    return {"notice": f"Forgot “{line.rest}”, which was {text}"}
