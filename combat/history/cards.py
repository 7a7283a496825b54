"""The card that closes an encounter. These cards are also the index of past fights."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from combat.actions.move import Move
from combat.history.amendments import amended_fight
from combat.history.records import fold
from combat.projections.wording import listed
from combat.rules.state import Fight
from vtt.campaigns.models import Campaign
from vtt.table.acts import Act
from vtt.table.cards import card
from vtt.table.models import Entry

UNTITLED = "An encounter"


def post_recap(move: Move, last: Fight) -> None:
    """`last` is the fight just before its end."""
    data = {
        "title": move.memory.title or UNTITLED,
        "began": move.memory.began,
        "ended": move.act.table.sequence,
        "rounds": last.round,
    }
    move.post("recap", data | _result(last))


def recaps_among(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Without those whose encounter's end was undone."""
    return entries.filter(kind="recap").exclude(data__has_key="undone")


def restate_recap(act: Act, exchange: Entry) -> None:
    """After an attack is corrected, or that is undone: its fight may have ended differently."""
    recaps = recaps_among(act.campaign.entries.all())
    since = recaps.filter(data__ended__gt=exchange.data["beats"][0]["step"])
    if not (stored := since.order_by("position").first()):
        return
    played = amended_fight(act.campaign, stored.data["began"], stored.data["ended"], exchange)
    restated = stored.data | _result(fold(played.opening, played.records[:-1]))
    if restated != stored.data and (entry := act.revise(stored.code)):
        entry.data = restated


def _result(last: Fight) -> dict[str, Any]:
    """Everyone reads the card, so it omits the hidden."""
    seen = [fighter for fighter in last.present if not fighter.placed.hidden]
    sides = {fighter.placed.side for fighter in seen}
    standing = {fighter.placed.side for fighter in seen if fighter.able}
    return {
        "victor": standing.pop() if len(standing) == 1 < len(sides) else "",
        "fallen": [fighter.name for fighter in seen if fighter.status != "active"],
    }


@dataclass(frozen=True, slots=True)
class RecapCard:
    title: str
    outcome: str
    url: str
    undone: bool

    @property
    def text(self) -> str:
        return f"{self.title}: {self.outcome}{' (Undone.)' * self.undone}"


@card("recap", "combat/history/card.html")
def recap_card(entry: Entry, campaign: Campaign, for_gm: bool) -> RecapCard:
    data = entry.data
    rounds, victor, fallen = data["rounds"], data["victor"], data["fallen"]
    sentences = [
        f"{rounds} round{'s' * (rounds != 1)}.",
        *([f"Victory: {victor}."] if victor else []),
        f"{listed(fallen)} fell." if fallen else "Everyone is still on their feet.",
    ]
    url = f"{campaign.get_absolute_url()}fights/{entry.code}/"
    return RecapCard(data["title"], " ".join(sentences), url, data.get("undone", False))
