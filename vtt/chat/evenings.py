"""Evenings of play. Each runs from its divider in the log to the next."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from combat.rules.given import Given, Words
from vtt.campaigns.models import Campaign
from vtt.chat.slash import Line, Reply, slash
from vtt.table.acts import Act
from vtt.table.cards import PAGE, card, readable
from vtt.table.commands import command
from vtt.table.models import Entry
from vtt.table.viewer import ANY_GM, ANY_PLAYER

LONG_SILENCE = timedelta(hours=8)


def dividers(campaign: Campaign) -> QuerySet[Entry]:
    """Newest first."""
    return readable(campaign, ANY_PLAYER).filter(kind="evening")


def title_of(divider: Entry) -> str:
    return ": ".join(filter(None, [f"Evening {divider.data['number']}", divider.data["title"]]))


def between(start: Entry | None, end: Entry | None) -> Q:
    since = Q(position__gte=start.position) if start else Q()
    return since & Q(position__lt=end.position) if end else since


def is_due(campaign: Campaign) -> bool:
    """Whether the table is silent, or has only just woken, with no evening marked since."""
    later = timezone.now()
    for kind, at in readable(campaign, ANY_GM).values_list("kind", "at")[:PAGE]:
        if later - at > LONG_SILENCE:
            return True
        if kind == "evening":
            break
        later = min(later, at)
    return False


class StartEvening(Given):
    title: Words = ""


@command("start_evening", gm_only=True, outdates=())
def start_evening(act: Act, fields: Mapping[str, Any]) -> Reply:
    title = StartEvening.model_validate(fields).title
    data = {"number": dividers(act.campaign).count() + 1, "title": title, "note": ""}
    act.data["entry"] = act.post("evening", data).code
    return act.data


@slash("evening", "[TITLE]", "Mark the start of an evening in the log.", gm_only=True)
def type_evening(act: Act, line: Line) -> Reply:
    return start_evening(act, {"title": line.rest})


@dataclass(frozen=True, slots=True)
class Divider:
    text: str
    last_time_url: str


@card("evening", "chat/cards/evening.html")
def divider_card(entry: Entry, campaign: Campaign, for_gm: bool) -> Divider:
    url = reverse("chat:last_time", args=[campaign.code, entry.code])
    return Divider(title_of(entry), url)
