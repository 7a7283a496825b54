"""An exchange's card: the attack, the defence and the harm, each with its arithmetic."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from combat.projections.wording import Injury, loss
from combat.rules import events
from combat.rules.injury_chart import location_name
from combat.rules.state import SCARRING_LEVEL, Attack, Score, Wound
from combat.rules.system import System
from vtt.campaigns.models import Campaign
from vtt.characters.fighters import system_of
from vtt.table.cards import card
from vtt.table.models import Entry

OUTCOMES = {
    "pending": ("Waiting", "accent"),
    "hit": ("Hit", "danger"),
    "kill": ("Killed", "danger"),
    "miss": ("Miss", ""),
    "avoided": ("Avoided", "good"),
    "dodged": ("Dodged", "good"),
    "parried": ("Parried", "good"),
    "dropped": ("Dropped", ""),
    "harmless": ("No harm", "good"),
    "undone": ("Undone", ""),
}


@dataclass(slots=True)
class Exchange:
    """All that a card records, and where that leaves it. For the server's eyes only."""

    attack: Attack
    undone: bool
    # Each later event, and whether it has been undone.
    beats: list[tuple[events.Event, bool]] = field(default_factory=list)
    outcome: str = "pending"
    damage: int = 0
    wound: Wound | None = None
    felled: bool = False
    # The landing or correction that now stands.
    harm: events.Event | None = None

    @classmethod
    def read(cls, entry: Entry, system: System) -> "Exchange":
        (declared, undone), *beats = [
            (events.load_event(beat["what"], system), beat.get("undone", False))
            for beat in entry.data["beats"]
        ]
        assert isinstance(declared, events.Declared)
        exchange = cls(declared.attack, undone, beats)
        for event, undone in beats:
            if not undone:
                exchange._follow(event)
        return exchange

    def _follow(self, event: events.Event) -> None:
        match event:
            case events.Stopped():
                self.outcome = event.outcome
            case events.Killed():
                self.outcome = "kill"
            case events.Landed():
                self.outcome = "hit"
                self.damage, self.wound = event.blow.damage.total, event.wound
                self.felled, self.harm = event.felled, event
            case events.Corrected():
                self.outcome = "hit" if event.damage or event.wound else "harmless"
                self.damage, self.wound = event.damage, event.wound
                self.felled, self.harm = not event.health, event


@dataclass(frozen=True, slots=True)
class Party:
    name: str
    unseen: bool
    open: bool
    health_known: bool

    @classmethod
    def of(cls, stored: dict[str, str], for_gm: bool, unseen_name: str) -> "Party":
        if for_gm:
            return cls(stored["name"], unseen=False, open=True, health_known=True)
        if stored["hidden"]:
            return cls(unseen_name, unseen=True, open=False, health_known=False)
        return cls(stored["name"], False, bool(stored["open"]), bool(stored["health_known"]))


@dataclass(frozen=True, slots=True)
class Row:
    icon: str
    label: str
    value: str = ""
    # Each face, and its class.
    dice: tuple[tuple[int, str], ...] = ()
    working: tuple[str, ...] = ()
    wound: Injury | None = None
    undone: bool = False


@dataclass(frozen=True, slots=True)
class ExchangeCard:
    attacker: str
    riposte: bool
    target: str
    outcome: str
    tone: str
    rows: tuple[Row, ...]
    working: tuple[str, ...]
    undone: bool
    secret: bool
    notable: bool
    correct_url: str
    # For the stage and the map to play it out on. Empty for whoever is unseen.
    attacker_code: str
    target_code: str
    state: str

    @property
    def verb(self) -> str:
        return "ripostes against" if self.riposte else "attacks"

    @property
    def text(self) -> str:
        rows = "; ".join(
            f"{row.label} {row.value}".strip()
            + (
                f" ({row.wound.where} {row.wound.level}: {row.wound.description})"
                if row.wound
                else ""
            )
            for row in self.rows
            if not row.undone or self.undone
        )
        return f"{self.attacker} {self.verb} {self.target}: {rows}. {self.outcome}."


@card("exchange", "combat/exchange.html")
def exchange_card(entry: Entry, campaign: Campaign, for_gm: bool) -> ExchangeCard:
    system = system_of(campaign)
    exchange = Exchange.read(entry, system)
    attack = exchange.attack
    attacker = Party.of(entry.data["attacker"], for_gm, "Someone unseen")
    target = Party.of(entry.data["target"], for_gm, "someone unseen")
    rows = tuple(_rows(exchange, attacker, target, system))
    state = "undone" if exchange.undone else exchange.outcome
    outcome, tone = OUTCOMES[state]
    grave = exchange.wound is not None and exchange.wound.level >= SCARRING_LEVEL
    correctable = for_gm and state not in ("pending", "undone")
    return ExchangeCard(
        attacker=attacker.name,
        riposte=attack.free,
        target=target.name,
        outcome=outcome,
        tone=tone,
        rows=rows,
        working=tuple(line for row in rows if not row.undone for line in row.working),
        undone=exchange.undone,
        secret=bool(entry.readers),
        notable=not (exchange.undone or target.unseen)
        and (grave or exchange.felled or state == "kill"),
        correct_url=f"{campaign.get_absolute_url()}correct/{entry.code}/" if correctable else "",
        attacker_code="" if attacker.unseen else attack.attacker,
        target_code="" if target.unseen else attack.target,
        state=state,
    )


def _rows(exchange: Exchange, attacker: Party, target: Party, system: System) -> Iterator[Row]:
    attack = exchange.attack
    label = "Attack" if attacker.unseen else attack.weapon
    if attack.aim:
        label += f" at the {location_name(attack.aim)}"
    yield _roll("sword", label, attack.score, attacker.open, exchange.undone)

    for event, undone in exchange.beats:
        superseded = undone or event is not exchange.harm
        match event:
            case events.Strained(strain=strain) if attacker.open:
                lost = loss(system, strain.total)
                yield Row("flame", "Strain", lost, working=(f"Strain {strain}",), undone=undone)
            case _ if target.unseen:
                pass
            case events.Defended():
                yield _roll("shield", event.way, event.score, target.open, undone)
            case events.Landed():
                yield _landing(event, attacker, target, system, superseded)
            case events.Corrected():
                lost = loss(system, event.damage) if target.health_known else ""
                wound = Injury.of(event.wound) if event.wound else None
                yield Row("gavel", "GM’s correction", lost, wound=wound, undone=superseded)
            case events.Offered(stands=True):
                yield Row("swords", "Earns a riposte", undone=undone)


def _landing(
    event: events.Landed, attacker: Party, target: Party, system: System, undone: bool
) -> Row:
    blow = event.blow
    # Beside the successes, the damage would give away the armour on a closed sheet.
    known = target.health_known or not blow.reads_target
    explained = target.open if blow.reads_target else attacker.open
    sums = filter(None, [blow.damage, blow.injury]) if explained else ()
    return Row(
        "heart-crack",
        f"{target.name} is down" if event.felled else "Damage" if known else "It lands",
        loss(system, blow.damage.total) if known else "",
        working=tuple(f"{sum.label} {sum}" for sum in sums),
        wound=Injury.of(event.wound) if event.wound else None,
        undone=undone,
    )


def _roll(icon: str, label: str, score: Score, is_open: bool, undone: bool) -> Row:
    roll, value = score.roll, str(score)
    if roll and roll.given:
        label += " (own dice)"
    if not is_open:
        return Row(icon, label, value, undone=undone)
    working = [f"{sum.label} {sum}" for sum in score.working]
    dice: tuple[tuple[int, str], ...] = ()
    if roll:
        needs = roll.success_on
        dice = tuple((face, " hit" if needs and face >= needs else "") for face in roll.faces)
        counting = f", each {needs} or more a success" if needs else ""
        working.insert(1, f"Rolled {len(roll.faces)}d{roll.sides}{counting}")
    return Row(icon, label, value, dice, tuple(working), undone=undone)
