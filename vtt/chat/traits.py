"""Rolling a stat or a skill from a character's sheet."""

from collections.abc import Mapping, Sequence
from typing import Any

from combat.rules.given import Given, Name
from combat.rules.refusal import Refusal, Unknown
from vtt.characters.fighters import fighter_of, house_rules_of, system_of
from vtt.characters.gear import as_spelt
from vtt.characters.models import Character
from vtt.chat.rolls import post_roll
from vtt.chat.slash import Line, Reply, Suggestion, Visibility, matching, slash
from vtt.chat.speakers import Speaker, speaker_for
from vtt.chat.typed import Code, TypedFaces
from vtt.table.acts import Act
from vtt.table.commands import command
from vtt.table.state import Table
from vtt.table.viewer import Viewer


def traits_of(*characters: Character) -> list[str]:
    parts = [
        character.sheet.get(part, ()) for part in ("stats", "skills") for character in characters
    ]
    return list(dict.fromkeys(name for part in parts for name in part))


def spelt_as_on(traits: Sequence[str], typed: str) -> str | None:
    trait = as_spelt(typed, traits)
    return trait if trait in traits else None


def roll_trait(
    act: Act, speaker: Speaker, trait: str, visibility: str, faces: Sequence[int] | None = None
) -> dict[str, Any]:
    assert speaker.character
    system = system_of(act.campaign)
    trait = as_spelt(trait, traits_of(speaker.character))
    house_rules = house_rules_of(act.campaign)
    dice = system.trait_dice(fighter_of(speaker.character, system).sheet, trait, house_rules)
    # A click on a sheet must not introduce someone whom the players cannot see.
    unseen = speaker.hidden or (speaker.closed and not speaker.in_scene)
    if unseen and visibility == "public":
        visibility = "gm"
    return post_roll(
        act, speaker, dice.expression, visibility, faces=faces, trait=trait, working=dice.working
    )


def _roll_own(
    act: Act, code: str, trait: str, visibility: str, faces: Sequence[int] | None = None
) -> dict[str, Any]:
    speaker = speaker_for(act.table, act.viewer, code)
    if speaker.character is None:
        raise Refusal("no_character", "Choose a character to speak as first.")
    if not spelt_as_on(traits_of(speaker.character), trait):
        raise Unknown("trait", f"{speaker.character} has no stat or skill called “{trait[:80]}”.")
    return roll_trait(act, speaker, trait, visibility, faces)


class RollTrait(Given):
    character: Code
    trait: Name
    visibility: Visibility = "public"
    faces: TypedFaces | None = None


@command("roll_trait", outdates=())
def roll_from_sheet(act: Act, fields: Mapping[str, Any]) -> Reply:
    sent = RollTrait.model_validate(fields)
    reply = _roll_own(act, sent.character, sent.trait, sent.visibility, sent.faces)
    return with_notice(reply, sent.trait)


def with_notice(reply: dict[str, Any], roll: str) -> Reply:
    """Tell the roller the result, since the log may not be on their screen."""
    if "outcome" not in reply:
        return reply | {"notice": f"{roll} was rolled blind. Only the GM sees the result."}
    aside = "" if reply["visibility"] == "public" else " (not shown to the table)"
    return reply | {"notice": f"{roll}: {reply['outcome']}{aside}"}


def _own_traits(table: Table, viewer: Viewer, line: Line) -> list[Suggestion]:
    character = speaker_for(table, viewer, line.character).character
    traits = traits_of(character) if character else []
    return [Suggestion(trait, trait) for trait in matching(line.rest, traits)]


@slash(
    "check", "TRAIT", "Roll a stat or skill of the character you speak as.", complete=_own_traits
)
def check(act: Act, line: Line) -> Reply:
    return _roll_own(act, line.character, line.rest, line.visibility)
