"""What each combatant did and suffered in a fight, as one audience may know it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from combat.history.records import PlayedFight
from combat.projections.combatants import Health, health_shown
from combat.projections.wording import Injury
from combat.rules import events
from combat.rules.state import Attack, Fight, Fighter
from vtt.campaigns.models import EnemyHealth


@dataclass(slots=True)
class Tally:
    hits: int = 0
    damage: int = 0
    # Some of the damage is not this audience's to know, and is left out of the total.
    partial: bool = False

    def add(self, damage: int | None) -> None:
        self.damage += damage or 0
        self.partial |= damage is None


@dataclass(slots=True)
class Showing:
    """One combatant's fight, up to the last time that the audience could see them."""

    name: str = ""
    side: str = ""
    health: Health | None = None
    # Empty for someone who was still fighting.
    fate: str = ""
    fell_in: int | None = None
    wounds: list[Injury] = field(default_factory=list)
    dealt: Tally = field(default_factory=Tally)
    taken: Tally = field(default_factory=Tally)
    # Their health as a percentage, from each moment at which it changed.
    course: dict[int, int] = field(default_factory=dict)
    percent: int | None = None


@dataclass(frozen=True, slots=True)
class Hit:
    # None for whoever was unseen.
    attacker: str | None
    target: str
    damage: int | None


class Recap:
    """Time is counted in changes that the audience saw, so no gap betrays a secret one."""

    def __init__(
        self, played: PlayedFight, *, for_gm: bool, open: Collection[str], enemy_health: str
    ) -> None:
        self._for_gm, self._open, self._enemy_health = for_gm, open, enemy_health
        self._attacks = {attack.id: attack for attack in played.opening.pending}
        self._hits: dict[str, Hit | None] = {}
        self._first_seen: dict[str, Fighter] = {}
        self._last_seen: dict[str, Fighter] = {}
        self.showings: dict[str, Showing] = {}
        # The round in which each moment fell.
        self.moments: list[int] = []
        self._follow(played)
        self._total()

    def _follow(self, played: PlayedFight) -> None:
        fight = played.opening
        in_force = played.in_force
        self._look(fight)
        for record in played.records:
            counts = record.sequence in in_force
            for step in record.steps:
                for event in step.events:
                    fight = event.apply(fight)
                    if counts:
                        self._count(fight, event)
                # At round 0 the encounter is over, and people are only leaving.
                if counts and fight.round:
                    self._look(fight)

    def _sees(self, fighter: Fighter) -> bool:
        return fighter.place is not None and (self._for_gm or not fighter.place.hidden)

    def _health_setting(self, id: str) -> str:
        return EnemyHealth.EXACT if self._for_gm or id in self._open else self._enemy_health

    def _if_known(self, id: str, amount: int) -> int | None:
        return amount if self._health_setting(id) == EnemyHealth.EXACT else None

    def _look(self, fight: Fight) -> None:
        changed = False
        for id, fighter in fight.fighters.items():
            if fighter is not self._last_seen.get(id) and self._sees(fighter):
                self._first_seen.setdefault(id, fighter)
                changed |= self._note(fight, fighter)
                self._last_seen[id] = fighter
        if changed or not self.moments:
            self.moments.append(fight.round)

    def _note(self, fight: Fight, fighter: Fighter) -> bool:
        """Whether their health looks different."""
        showing = self.showings.setdefault(fighter.id, Showing())
        setting = self._health_setting(fighter.id)
        showing.health = health_shown(fight, fighter, setting)
        was = self._last_seen.get(fighter.id)
        if was and was.status == "active" != fighter.status:
            showing.fell_in = fight.round
        percent = showing.health.percent if showing.health else 0
        if setting == EnemyHealth.NONE or percent == showing.percent:
            return False
        showing.percent = showing.course[len(self.moments)] = percent
        return True

    def _count(self, fight: Fight, event: events.Event) -> None:
        match event:
            case events.Declared(attack=attack):
                self._attacks[attack.id] = attack
            case events.Landed(attack=id, blow=blow) if id in self._attacks:
                # As on its card: a blow that armour has altered would give the armour away.
                damage = blow.damage.total
                known = self._if_known(event.target, damage) if blow.reads_target else damage
                self._hits[id] = self._hit(fight, self._attacks[id], known)
            case events.Corrected(attack=id) if id in self._attacks:
                hit = self._hit(
                    fight, self._attacks[id], self._if_known(event.target, event.damage)
                )
                self._hits[id] = hit if event.damage or event.wound else None
                was = self._last_seen.get(event.target)
                if hit and was and was.status != "active" == fight.fighters[was.id].status:
                    # On their feet by correction, they never fell.
                    self.showings[was.id].fell_in = None
            case events.Strained(attacker=id, lost=lost) if lost:
                self._hurt(fight.fighters[id], lost)
            case events.HealthChanged(target=id, change=change) if change < 0:
                self._hurt(fight.fighters[id], -change)

    def _hit(self, fight: Fight, attack: Attack, damage: int | None) -> Hit | None:
        if not self._sees(fight.fighters[attack.target]):
            return None
        attacker = attack.attacker if self._for_gm or not attack.unseen else None
        return Hit(attacker, attack.target, damage)

    def _hurt(self, fighter: Fighter, lost: int) -> None:
        if self._sees(fighter) and fighter.id in self.showings:
            self.showings[fighter.id].taken.add(self._if_known(fighter.id, lost))

    def _total(self) -> None:
        for hit in filter(None, self._hits.values()):
            tallies = [self.showings[hit.target].taken]
            if hit.attacker in self.showings:
                tallies.append(self.showings[hit.attacker].dealt)
            for tally in tallies:
                tally.hits += 1
                tally.add(hit.damage)
        for id, showing in self.showings.items():
            last, old = self._last_seen[id], {wound.id for wound in self._first_seen[id].wounds}
            showing.name, showing.side = last.name, last.placed.side
            showing.wounds = [Injury.of(wound) for wound in last.wounds if wound.id not in old]
            if not last.able:
                showing.fate = last.placed.stance if last.status == "active" else last.status
