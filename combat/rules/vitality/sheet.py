from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from combat.rules import sheet
from combat.rules.given import Amount, Given, Name, Rank, Stat
from combat.rules.vitality.classes import ClassName

FULL_VIT = 100

type Way = Literal["evade", "block"]


class Weapon(sheet.Weapon):
    weapon_class: ClassName = Field(alias="class")
    damage: Amount
    skill: Name | None = None
    requires: dict[Name, Stat] = {}
    bare_knuckle: bool = False


class DefenceSkill(Given):
    """When a skill helps a defence. An empty list means always."""

    ways: tuple[Way, ...] = ()
    against: tuple[ClassName, ...] = ()


class Sheet(sheet.Sheet):
    weapons: tuple[Weapon, ...] = Field(default=(), max_length=sheet.MAX_WEAPONS)
    brawls_with: Literal["STR", "FIN"] | None = None
    defence_skills: dict[Name, DefenceSkill] = Field(default={}, max_length=sheet.MAX_SKILLS)

    core_stats = ("STR", "FIN", "PER")

    @property
    def max_health(self) -> int:
        return FULL_VIT

    @model_validator(mode="after")
    def _requirements_name_stats(self) -> Self:
        for weapon in self.weapons:
            for stat in weapon.requires.keys() - self.stats.keys():
                raise ValueError(f"{weapon.name} requires “{stat}”, a stat that the sheet lacks.")
        return self


class HouseRules(sheet.HouseRules):
    attacks_per_round: Annotated[Rank, Field(ge=1)] | None = Field(
        default=1,
        title="Attacks per round",
        description="How many attacks each character has a round. Leave it empty for no limit.",
    )
    bonus_per_point: Rank = Field(
        default=1,
        title="Bonus damage per point",
        description="The percentage added for each point of a stat over the weapon’s threshold.",
    )
    shortfall_lowers_attack: bool = Field(
        default=False,
        title="A shortfall lowers the attack number",
        description="Besides strain, each point short of a requirement takes 1 off the attack.",
    )
