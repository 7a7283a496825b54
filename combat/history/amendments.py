"""A finished fight, with the corrections made to its attacks since it ended."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from combat.history.corrections import Change, health_had, intended
from combat.history.records import PlayedFight, Record, RecordedStep, read_fight
from combat.rules import events
from combat.rules.state import Fight, Fighter
from vtt.campaigns.models import Campaign
from vtt.table.models import Entry


def amended_fight(
    campaign: Campaign, began: int, ended: int, unsaved: Entry | None = None
) -> PlayedFight:
    """`unsaved` is an attack's card that the act in progress has changed."""
    played = read_fight(campaign, began, ended)
    attacks = [attack.id for attack in played.opening.pending] + [
        event.attack.id
        for record in played.records
        for step in record.steps
        for event in step.events
        if isinstance(event, events.Declared)
    ]
    revised = campaign.entries.filter(kind="exchange", code__in=attacks, changed__gt=ended)
    cards = {card.code: card for card in revised}
    if unsaved and unsaved.code in attacks:
        cards[unsaved.code] = unsaved
    late = list(_corrections(played.opening, cards.values(), ended))
    return _amend(played, late) if late else played


def _corrections(fight: Fight, cards: Iterable[Entry], ended: int) -> Iterator[events.Corrected]:
    """The last word on each attack, if it came after the end."""
    for card in cards:
        for beat in reversed(card.data["beats"]):
            if beat["step"] > ended and not beat.get("undone"):
                event = events.load_event(beat["what"], fight.system)
                if isinstance(event, events.Corrected):
                    yield event
                    break


@dataclass(slots=True)
class Course:
    """What befell one combatant. The health in a late correction is today's, so is no use here."""

    start: int
    changes: list[Change] = field(default_factory=list)
    # Where each attack on them is among the changes.
    attacks: dict[str, int] = field(default_factory=dict)
    killed_by: str | None = None


def _amend(played: PlayedFight, late: list[events.Corrected]) -> PlayedFight:
    """Each combatant's corrections go in just before the last move that found them in the scene."""
    fight, courses = played.opening, dict[str, Course]()
    in_force = played.in_force
    parting: dict[str, tuple[int, Fighter]] = {}
    for record in played.records:
        counts = record.sequence in in_force
        for fighter in fight.present if counts else ():
            parting[fighter.id] = (record.sequence, fighter)
        for step in record.steps:
            for event in step.events:
                if counts:
                    _follow(courses, fight, step.command, event)
                fight = event.apply(fight)

    amendments: dict[int, list[events.Event]] = {}
    for id, (sequence, fighter) in parting.items():
        if id in courses:
            theirs = [c for c in late if c.target == id and c.attack in courses[id].attacks]
            amendments.setdefault(sequence, []).extend(_as_then(fighter, courses[id], theirs))
    records = []
    for record in played.records:
        if amendment := amendments.get(record.sequence):
            records.append(Record(record.sequence, (RecordedStep(None, tuple(amendment)),), None))
        records.append(record)
    return replace(played, records=tuple(records))


def _follow(
    courses: dict[str, Course], fight: Fight, command: dict[str, Any] | None, event: events.Event
) -> None:
    def course(id: str) -> Course:
        return courses.setdefault(id, Course(fight.fighters[id].health))

    def struck(id: str, attack: str, damage: int) -> None:
        course(id).attacks[attack] = len(course(id).changes)
        course(id).changes.append((attack, -damage))

    match event:
        case events.Landed(attack=attack, target=id):
            struck(id, attack, event.blow.damage.total)
        case events.Stopped(attack=attack):
            for stopped in fight.pending:
                if stopped.id == attack:
                    struck(stopped.target, attack, 0)
        case events.Killed(attack=attack, target=id):
            struck(id, attack, 0)
            course(id).killed_by = attack
        case events.Corrected(attack=attack, target=id) if attack in course(id).attacks:
            course(id).changes[course(id).attacks[attack]] = (attack, -event.damage)
        case events.Corrected(target=id):
            course(id).changes.append((None, event.health - fight.fighters[id].health))
        case events.Ruled(target=id, fatal=False):
            course(id).killed_by = None
        case events.Strained(attacker=id):
            course(id).changes.append((None, -event.strain.total))
        case events.HealthChanged(target=id):
            course(id).changes.append((None, intended(command, event, fight.fighters[id])))


def _as_then(
    fighter: Fighter, course: Course, corrections: list[events.Corrected]
) -> Iterator[events.Event]:
    damage = {correction.attack: correction.damage for correction in corrections}
    health = health_had(fighter, course.start, course.changes, damage)
    for correction in corrections:
        if correction.attack == course.killed_by:
            yield events.Ruled(fighter.id, fatal=False)
        yield replace(correction, health=health)
