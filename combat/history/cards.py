"""The card that closes an encounter. These cards are also the index of past fights."""

from dataclasses import dataclass

from combat.actions.move import Move
from combat.projections.wording import listed
from combat.rules.state import Fight
from vtt.campaigns.models import Campaign
from vtt.table.cards import card
from vtt.table.models import Entry

UNTITLED = "An encounter"


def post_recap(move: Move, last: Fight) -> None:
    """`last` is the fight just before its end. Everyone reads the card, so it omits the hidden."""
    seen = [fighter for fighter in last.present if not fighter.placed.hidden]
    sides = {fighter.placed.side for fighter in seen}
    standing = {fighter.placed.side for fighter in seen if fighter.able}
    data = {
        "title": move.memory.title or UNTITLED,
        "began": move.memory.began,
        "ended": move.act.table.sequence,
        "rounds": last.round,
        "victor": standing.pop() if len(standing) == 1 < len(sides) else "",
        "fallen": [fighter.name for fighter in seen if fighter.status != "active"],
    }
    move.post("recap", data)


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
