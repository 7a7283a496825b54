"""Handing an item to a character or a creature."""

from combat.rules.refusal import Refusal
from combat.rules.sheet import Sheet, Weapon
from vtt.armoury.listings import save_creature
from vtt.armoury.models import Creature
from vtt.armoury.stock import Item
from vtt.characters.edits import edit_sheet
from vtt.characters.fighters import sheet_of, system_of
from vtt.characters.gear import revised, with_weapon
from vtt.characters.models import Character
from vtt.characters.pack import change_pack
from vtt.table.acts import Act


def outfit_character(act: Act, character: Character, item: Item) -> None:
    edit_sheet(act, character, _holding(sheet_of(character), item))
    for ammunition, supply in item.pack.items():
        change_pack(act, character, ammunition, supply, f"with the {item.name}")


def outfit_creature(act: Act, creature: Creature, item: Item, replacing: str = "") -> None:
    """A weapon that replaces another sets how much ammunition there is; a new one adds to it."""
    sheet = _holding(creature.read_sheet(system_of(act.campaign)), item, replacing)
    if isinstance(item.piece, Weapon) and (ammunition := item.piece.ammunition):
        had = 0 if replacing else creature.pack.get(ammunition, 0)
        creature.pack[ammunition] = had + item.supply
    save_creature(act, creature, sheet)


def _holding(sheet: Sheet, item: Item, replacing: str = "") -> Sheet:
    if not isinstance(item.piece, Weapon):
        return revised(sheet, armour=item.piece)
    if item.name != replacing and any(held.name == item.name for held in sheet.weapons):
        raise Refusal("already_held", f"{sheet.name} already has a weapon called “{item.name}”.")
    return with_weapon(sheet, item.piece, replacing)
