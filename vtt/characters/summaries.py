"""A character at a glance, for lists and for the head of their sheet."""

from dataclasses import dataclass

from combat.rules.state import Fighter
from vtt.characters.fighters import system_of
from vtt.characters.figures.base import Figures
from vtt.characters.models import Character


@dataclass(frozen=True, slots=True)
class Summary:
    code: str
    name: str
    url: str
    portrait_url: str
    standing: str
    stats: tuple[tuple[str, int], ...]
    weapons: tuple[str, ...]

    @classmethod
    def of(cls, character: Character, fighter: Fighter, figures: Figures) -> "Summary":
        sheet, hands = fighter.sheet, system_of(character.campaign).bare_hands.name
        return cls(
            code=character.code,
            name=character.name,
            url=character.get_absolute_url(),
            portrait_url=character.portrait_url,
            standing=figures.standing(sheet),
            stats=tuple((stat, sheet.stat(stat)) for stat in sheet.core_stats),
            weapons=tuple(weapon.name for weapon in sheet.weapons if weapon.name != hands),
        )


@dataclass(frozen=True, slots=True)
class Health:
    percent: int
    text: str
    status: str

    @classmethod
    def of(cls, character: Character, fighter: Fighter) -> "Health":
        system, most = system_of(character.campaign), fighter.sheet.max_health
        amount = f"{fighter.health}{system.health_unit or f' / {most}'}"
        return cls(fighter.health_percent, f"{amount} {system.health_name}", fighter.status)
