"""The dialogs that choose players. What they submit is in `vtt.journal.commands`."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.campaigns.access import gm_seat, seat_in
from vtt.campaigns.models import Role
from vtt.journal.access import managed_page
from vtt.journal.circles import named_in


@require_safe
@never_cache
def share(request: HttpRequest, code: str, page: str) -> HttpResponse:
    seat = seat_in(request, code)
    found = managed_page(seat, page)
    players = seat.campaign.seats.present().exclude(role=Role.GM)
    context = {
        "page": found,
        "players": [player for player in players if player.pk != found.owner_id],
        "readers": named_in(found.readers),
        "editors": named_in(found.editors),
    }
    return render(request, "journal/share.html", context)


@require_safe
@never_cache
def show(request: HttpRequest, code: str, page: str) -> HttpResponse:
    seat = gm_seat(request, code)
    players = seat.campaign.seats.present().exclude(role=Role.GM)
    context = {"page": managed_page(seat, page), "players": players}
    return render(request, "journal/show.html", context)
