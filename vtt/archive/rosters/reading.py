"""A roster file as the characters it describes, or every reason why it cannot be imported."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from combat.rules.given import explain
from combat.rules.sheet import Sheet
from combat.rules.system import System
from vtt.archive.rosters import cells
from vtt.archive.rosters.columns import Columns, read_columns
from vtt.archive.rosters.faults import InvalidRoster, nearest, quote
from vtt.archive.rosters.tables import Row, read_table
from vtt.armoury.stock import ARMOUR, WEAPON, Item, equip

FAULTS_SHOWN = 20
LONGEST_NOTES = 20_000
HIGHEST_HP = 999_999
SUMMARY_ROWS = {"total", "totals", "grand total", "sum", "average"}


@dataclass(frozen=True, slots=True)
class Recruit:
    row: int
    sheet: Sheet
    health: int
    pack: dict[str, int]
    notes: str


@dataclass(frozen=True, slots=True)
class Roster:
    columns: Columns
    recruits: tuple[Recruit, ...]


def read_roster(
    raw: bytes,
    armoury: Callable[[System], Iterable[Item]],
    system: System | None = None,
    campaign_stats: Collection[str] = (),
) -> Roster:
    """Without a `system`, the columns say which it is."""
    headings, rows = read_table(raw)
    try:
        columns = read_columns(headings.cells, [row.cells for row in rows], system, campaign_stats)
    except InvalidRoster as fault:
        raise InvalidRoster(f"Row {headings.number}: {fault}") from fault
    reader = _RowReader(columns, headings.cells, armoury(columns.system))
    recruits: dict[str, Recruit] = {}
    faults: list[str] = []
    for row in rows:
        if len(faults) == FAULTS_SHOWN:
            faults.append(f"Rows from {row.number} on have not been checked yet.")
            break
        try:
            recruit = reader.recruit(row)
        except InvalidRoster as fault:
            faults.append(str(fault))
            continue
        namesake = recruits.setdefault(recruit.sheet.name.casefold(), recruit)
        if namesake is not recruit:
            faults.append(
                f"Row {row.number}, Name: {quote(recruit.sheet.name)} is also in row "
                f"{namesake.row}. Give each their own name."
            )
    if faults:
        raise InvalidRoster(*faults)
    return Roster(columns, tuple(recruits.values()))


class _RowReader:
    def __init__(self, columns: Columns, headings: list[str], gear: Iterable[Item]) -> None:
        self._system = columns.system
        self._extra_stats = columns.extra_stats
        self._places = columns.places | columns.extra_stats
        self._headed = {place for place, heading in enumerate(headings) if heading}
        # Whatever stands to the left of the table, such as row numbers, is no part of it.
        self._first = min(self._headed)
        items = [Item(self._system.bare_hands), *gear]
        self._gear = {(item.kind, item.name.casefold()): item for item in items}
        self._skills = {skill.casefold(): skill for item in items for skill in item.skills}

    def recruit(self, row: Row) -> Recruit:
        self._check_shape(row)
        fields = self._fields(row)
        carried = self._read(row, "Weapons", self._items, WEAPON)
        carried += self._read(row, "Armour", self._items, ARMOUR)
        try:
            sheet, pack = equip(self._system, fields, carried)
        except ValidationError as error:
            raise InvalidRoster(f"Row {row.number}: {explain(error)}") from error
        health = sheet.max_health
        if self._text(row, self._system.health_name):
            health = self._read(row, self._system.health_name, self._health, sheet)
        notes = self._read(row, "Notes", cells.plain_text, LONGEST_NOTES)
        return Recruit(row.number, sheet, health, pack, notes)

    def _check_shape(self, row: Row) -> None:
        for place, text in enumerate(row.cells):
            if text and place > self._first and place not in self._headed:
                raise InvalidRoster(
                    f"Row {row.number}: {quote(text)} is under no heading. In a CSV file, put "
                    "quotation marks round a cell that holds a list."
                )
        if self._text(row, "Name").casefold().strip(":") in SUMMARY_ROWS:
            raise InvalidRoster(f"Row {row.number}: this is a row of totals. Delete it.")

    def _fields(self, row: Row) -> dict[str, Any]:
        extra = [stat for stat in self._extra_stats if self._text(row, stat)]
        fields: dict[str, Any] = {
            "name": self._read(row, "Name", cells.name),
            "stats": {
                stat: self._read(row, stat, cells.whole_number, cells.HIGHEST_STAT)
                for stat in (*self._system.sheet.core_stats, *sorted(extra))
            },
            "skills": self._read(row, "Skills", cells.skills, self._skills),
        }
        if "level" in self._system.sheet.model_fields:
            fields["level"] = self._read(row, "Level", cells.whole_number, cells.HIGHEST_RANK)
        if self._text(row, "Max HP") and "Max HP" not in self._extra_stats:
            fields["max_hp"] = self._read(row, "Max HP", cells.whole_number, HIGHEST_HP, 1)
        if brawls_with := self._text(row, "Brawls with"):
            fields["brawls_with"] = brawls_with.upper()
        if defending := self._read(row, "Defence skills", cells.defence_skills, fields["skills"]):
            fields["defence_skills"] = defending
        return fields

    def _text(self, row: Row, heading: str) -> str:
        place = self._places.get(heading, len(row.cells))
        return row.cells[place] if place < len(row.cells) else ""

    def _read[T](self, row: Row, heading: str, read: Callable[..., T], *terms: object) -> T:
        try:
            return read(self._text(row, heading), *terms)
        except InvalidRoster as fault:
            raise InvalidRoster(f"Row {row.number}, {heading}: {fault}") from fault

    def _health(self, text: str, sheet: Sheet) -> int:
        number = text.removesuffix(self._system.health_unit).strip()
        return cells.whole_number(number, sheet.max_health)

    def _items(self, text: str, kind: str) -> list[Item]:
        # An armoury's name may itself hold a comma.
        names = [text] if (kind, text.casefold()) in self._gear else cells.listed(text)
        if kind == ARMOUR and len(names) > 1:
            raise InvalidRoster("a character wears one armour at a time.")
        return [self._item(name, kind) for name in names]

    def _item(self, name: str, kind: str) -> Item:
        if item := self._gear.get((kind, name.casefold())):
            return item
        meant = nearest(name, (item.name for item in self._gear.values() if item.kind == kind))
        advice = f"Did you mean {meant}?" if meant else "Add it there first, or leave it out."
        raise InvalidRoster(f"the armoury has no {kind} called {quote(name)}. {advice}")
