"""Rolling dice into the log, in the open or in secret, and revealing them later."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from secrets import randbelow
from typing import Any

from pydantic import TypeAdapter

from combat.rules import notation
from combat.rules.codec import dump
from combat.rules.given import Given
from combat.rules.refusal import Refusal
from vtt.chat.preferences import visibility_for
from vtt.chat.slash import Line, Reply, slash
from vtt.chat.speakers import Speaker, speaker_for
from vtt.chat.typed import Code, TypedFaces
from vtt.table.acts import Act
from vtt.table.commands import command
from vtt.table.viewer import EVERYONE, readers

_FACES: TypeAdapter[tuple[int, ...]] = TypeAdapter(TypedFaces)


def post_roll(
    act: Act,
    speaker: Speaker,
    expression: str,
    visibility: str,
    *,
    faces: Sequence[int] | None = None,
    trait: str = "",
    working: str = "",
) -> dict[str, Any]:
    """Every roll comes through here. It returns what the roller may know of it."""
    visibility = visibility_for(act, visibility)
    blind = visibility == "blind" and not act.viewer.is_gm
    if faces is not None and not act.campaign.physical_dice:
        raise Refusal("forbidden", "This campaign does not allow physical dice.")
    if faces is not None and blind:
        raise Refusal("forbidden", "A blind roll cannot use your own dice: you would see them.")
    try:
        rolled = _roll(expression, faces)
    except notation.NotationError as error:
        raise Refusal("bad_dice", str(error)) from error

    data = speaker.signature | {
        "rolled": dump(rolled),
        "visibility": visibility,
        "revealed": False,
        "physical": faces is not None,
        "closed": speaker.closed,
        "trait": trait,
        "working": working,
    }
    audience = EVERYONE if visibility == "public" else readers(act.viewer.code, gms=True)
    entry = act.post("roll", data, readers=audience)
    act.data["entry"] = entry.code
    reply = {"entry": entry.code, "visibility": visibility}
    return reply if blind else reply | {"total": rolled.total, "outcome": rolled.outcome}


def _roll(expression: str, faces: Sequence[int] | None) -> notation.Rolled:
    if faces is None:
        return notation.roll(expression, lambda sides: randbelow(sides) + 1)
    return notation.roll_given(expression, faces)


def _typed_roll(act: Act, line: Line, faces: Sequence[int] | None = None) -> Reply:
    speaker = speaker_for(act.table, act.viewer, line.character)
    if visibility_for(act, line.visibility) == "public":
        speaker.check_may_be_named(unmask=line.unmask)
    return post_roll(act, speaker, line.rest, line.visibility, faces=faces)


@slash("roll", "DICE", "Roll, as in /roll 2d7+1 to climb.", aliases=("r",))
def roll(act: Act, line: Line) -> Reply:
    return _typed_roll(act, line)


@slash("gmroll", "DICE", "Roll so that only you and the GM see it.", aliases=("gr", "gmr"))
def roll_to_gm(act: Act, line: Line) -> Reply:
    return _typed_roll(act, line if line.visibility == "blind" else replace(line, visibility="gm"))


@slash("blind", "DICE", "Roll so that only the GM sees the result.", aliases=("br", "blindroll"))
def roll_blind(act: Act, line: Line) -> Reply:
    return _typed_roll(act, replace(line, visibility="blind"))


@slash("physical", "DICE: FACES", "Enter your own dice, where allowed: /physical 2d6+1: 3 5.")
def roll_by_hand(act: Act, line: Line) -> Reply:
    expression, colon, faces = line.rest.rpartition(":")
    if not colon:
        raise Refusal("bad_dice", "Put a colon before the faces, as in /physical 2d6+1: 3 5.")
    return _typed_roll(act, replace(line, rest=expression), _FACES.validate_python(faces))


ROLLERS = (roll, roll_to_gm, roll_blind)


class Reveal(Given):
    entry: Code


@command("reveal_roll", gm_only=True, outdates=())
def reveal(act: Act, fields: Mapping[str, Any]) -> None:
    entry = act.revise(Reveal.model_validate(fields).entry)
    if entry is None or entry.kind != "roll":
        raise Refusal("unknown_entry", "There is no such roll.")
    if entry.readers == EVERYONE:
        raise Refusal("not_secret", "Everyone can already see that roll.")
    entry.data["revealed"] = True
    entry.readers = EVERYONE
    act.move_to_end(entry)
    act.data["entry"] = entry.code
