"""What a character carries. Fights spend ammunition, so quantities change only by deltas."""

from combat.rules.refusal import Refusal
from vtt.characters.fighters import sheet_of
from vtt.characters.gear import as_spelt
from vtt.characters.history import record
from vtt.characters.models import Character
from vtt.table.acts import Act

MONEY = "Money"
MOST_KINDS = 200
MOST_OF_A_KIND = 999_999_999


def ammunition(character: Character) -> list[str]:
    return [weapon.ammunition for weapon in sheet_of(character).weapons if weapon.ammunition]


def change_pack(act: Act, character: Character, item: str, by: int, why: str = "") -> None:
    """Add to the pack of a character who was read inside the act, or take from it."""
    item = as_spelt(item, [*character.pack, *ammunition(character), MONEY])
    had = character.pack.get(item, 0)
    if had + by < 0:
        raise Refusal("not_enough", f"{character.name} has only {had:,} × {item}.")
    if had + by > MOST_OF_A_KIND:
        raise Refusal("too_many", f"Nobody can carry more than {MOST_OF_A_KIND:,} of one thing.")
    pack = {name: count for name, count in (character.pack | {item: had + by}).items() if count}
    if by > 0 and len(pack) > MOST_KINDS:
        raise Refusal("too_many", f"A pack holds at most {MOST_KINDS} kinds of thing.")
    if by:
        line = f"{item}: {had:,} → {had + by:,}"
        record(act, character, f"{line} ({why})" if why else line, pack=pack)


def give(act: Act, giver: Character, taker: Character, item: str, quantity: int) -> None:
    if giver == taker:
        raise Refusal("invalid", f"{giver.name} already has that.")
    change_pack(act, giver, item, -quantity, f"given to {_public_name(taker)}")
    change_pack(act, taker, item, quantity, f"from {_public_name(giver)}")


def _public_name(character: Character) -> str:
    return character.name if character.open else "someone"
