"""Changing the numbers on a sheet, and the GM's veto."""

from combat.rules.codec import dump
from combat.rules.refusal import Refusal
from combat.rules.sheet import Sheet
from vtt.characters import differences
from vtt.characters.differences import Difference
from vtt.characters.fighters import sheet_of
from vtt.characters.history import record
from vtt.characters.models import Character
from vtt.characters.wording import sentence
from vtt.table.acts import Act


class Clash(Refusal):
    """Someone else has changed the very parts that an editor wants to change."""

    def __init__(self, theirs: list[Difference]) -> None:
        super().__init__(
            "clash",
            f"Someone changed this while you were editing. {'. '.join(map(sentence, theirs))}. "
            "Nothing of yours is saved yet: save again to put yours in its place.",
        )
        self.theirs = theirs


def edit_sheet(act: Act, character: Character, sheet: Sheet, *, heading: str = "") -> None:
    """Replace the sheet of a character who was read inside the act."""
    changed = differences.between(sheet_of(character), sheet)
    if not changed:
        return
    sentences = ([heading] if heading else []) + [sentence(each) for each in changed]
    if character.health > sheet.max_health:
        sentences.append(f"Health: {character.health} → {sheet.max_health}, the new maximum")
    record(
        act,
        character,
        *sentences,
        vetoable=() if act.viewer.is_gm else changed,
        name=sheet.name,
        sheet=dump(sheet),
        health=min(character.health, sheet.max_health),
    )


def merge_sheet(act: Act, character: Character, opened: Sheet, edited: Sheet) -> None:
    """Save only what an editor changed since they opened the sheet, or raise `Clash`."""
    current, wanted = sheet_of(character), differences.between(opened, edited)
    if current == opened:
        edit_sheet(act, character, edited)
    elif theirs := differences.overtaken(current, wanted):
        raise Clash(theirs)
    else:
        edit_sheet(act, character, differences.applied(current, wanted))


def veto(act: Act, character: Character, code: str) -> None:
    change = character.changes.filter(code=code).first()
    if change is None or not change.differences:
        raise Refusal("no_change", "Only a player’s edit to their sheet can be vetoed.")
    if change.vetoed:
        raise Refusal("vetoed", "That edit has already been vetoed.")
    current, back = sheet_of(character), differences.reverse(change.differences)
    if later := differences.overtaken(current, back):
        raise Refusal(
            "clash",
            f"A later edit changed the same thing ({'; '.join(map(sentence, later))}). "
            "Veto that one first, or edit the sheet.",
        )
    heading = f"Vetoed {change.author}’s edit"
    edit_sheet(act, character, differences.applied(current, back), heading=heading)
    change.vetoed = True
    change.save(update_fields=["vetoed"])
    if entry := act.revise(code):
        entry.data |= {"vetoed": True}
