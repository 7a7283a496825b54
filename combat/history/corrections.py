"""What correcting an old attack does to health, given all that has befallen its target since."""

from collections.abc import Iterable, Mapping
from typing import Any

from combat.history.records import moves_naming
from combat.rules import events
from combat.rules.state import Fighter
from vtt.campaigns.models import Campaign

# A change in health before it is cut short at nought or at full, and the attack behind it if any.
type Change = tuple[str | None, int]


def corrected_health(campaign: Campaign, target: Fighter, attack: str, damage: int) -> int:
    """The health that the target would have now, had the attack done this damage."""
    start, changes = _course(campaign, target, attack)
    return health_had(target, start, changes, {attack: damage})


def health_had(
    target: Fighter, start: int, changes: Iterable[Change], damage: Mapping[str, int]
) -> int:
    """The target's health, had some of the attacks among these changes done other damage."""

    def within_bounds(health: int) -> int:
        return max(0, min(health, target.sheet.max_health))

    was = would_be = start
    for id, change in changes:
        was = within_bounds(was + change)
        would_be = within_bounds(would_be + (-damage[id] if id and id in damage else change))
    # Only the difference counts, so that edits to the sheet stand.
    return within_bounds(target.health + would_be - was)


def _course(campaign: Campaign, target: Fighter, attack: str) -> tuple[int, list[Change]]:
    """A health that no correction can alter, and each change since."""
    changes: list[Change] = []
    corrected: dict[str, int] = {}
    sought = {attack}
    for move, health_before in moves_naming(campaign, target.id):
        happened = [(step.command, event) for step in move.steps for event in step.events]
        for command, event in reversed(happened):
            match event:
                case events.Introduced(fighter) if fighter.id == target.id and not sought:
                    return fighter.health, changes[::-1]
                case events.Corrected(attack=id, target=target.id):
                    corrected.setdefault(id, event.damage)
                    sought.add(id)
                case events.Landed(attack=id, target=target.id):
                    changes.append((id, -corrected.get(id, event.blow.damage.total)))
                    sought.discard(id)
                case events.Stopped(attack=id) | events.Killed(attack=id) if id in sought:
                    changes.append((id, -corrected.get(id, 0)))
                    sought.discard(id)
                case events.Strained(attacker=target.id):
                    changes.append((None, -event.strain.total))
                case events.HealthChanged(target=target.id) if command and command["do"] == "rest":
                    # Nothing earlier can matter, so the rest of the log goes unread.
                    return target.sheet.max_health, changes[::-1]
                case events.HealthChanged(target=target.id):
                    changes.append((None, intended(command, event, target)))
        if health_before is not None and not sought:
            return health_before, changes[::-1]
    return target.sheet.max_health, changes[::-1]


def intended(command: dict[str, Any] | None, event: events.HealthChanged, target: Fighter) -> int:
    """The change in health before it was cut short."""
    match command:
        case {"do": "damage", "amount": int(amount)}:
            return -amount
        case {"do": "heal", "amount": int(amount)}:
            return amount
        case {"do": "rest"}:
            return target.sheet.max_health
    return event.change
