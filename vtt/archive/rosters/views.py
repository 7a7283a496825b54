from base64 import b64decode, b64encode
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_safe

from combat.rules.refusal import Refusal
from vtt.archive.rosters.columns import REQUIRED
from vtt.archive.rosters.example import example_csv, example_row
from vtt.archive.rosters.faults import InvalidRoster
from vtt.archive.rosters.importing import import_roster, read_for
from vtt.archive.rosters.tables import MOST_BYTES, MOST_ROWS
from vtt.campaigns.access import gm_seat
from vtt.campaigns.models import Seat

ROWS_PREVIEWED = 200


@require_http_methods(["GET", "HEAD", "POST"])
def roster(request: HttpRequest, code: str) -> HttpResponse:
    """An upload is only previewed. The preview's form sends the same bytes back to be imported."""
    seat = gm_seat(request, code)
    if request.method != "POST":
        return _page(request, seat)
    try:
        raw, file_name = _sent(request)
        read = read_for(seat.campaign, raw)
        if (role := request.POST.get("as")) in ("party", "npcs"):
            import_roster(seat, read, npc=role == "npcs")
            count = len(read.recruits)
            messages.success(request, f"Imported {count:,} character{pluralize(count)}.")
            return redirect("characters:list", code)
    except InvalidRoster as invalid:
        return _page(request, seat, 422, faults=invalid.args)
    except Refusal as refusal:
        return _page(request, seat, 422, faults=[refusal.sentence])
    return _page(
        request,
        seat,
        roster=read,
        shown=read.recruits[:ROWS_PREVIEWED],
        file_name=file_name,
        previewed=b64encode(raw).decode(),
    )


@require_safe
def roster_template(request: HttpRequest, code: str) -> HttpResponse:
    campaign = gm_seat(request, code).campaign
    response = HttpResponse(example_csv(campaign), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, "roster.csv") or ""
    return response


def _sent(request: HttpRequest) -> tuple[bytes, str]:
    if upload := request.FILES.get("file"):
        return upload.read(MOST_BYTES + 1), upload.name or ""
    if "previewed" not in request.POST:
        raise InvalidRoster("Choose a CSV or xlsx file.")
    try:
        return b64decode(request.POST["previewed"], validate=True), ""
    except ValueError as error:
        raise BadRequest from error


def _page(request: HttpRequest, seat: Seat, status: int = 200, **context: Any) -> HttpResponse:
    context |= {
        "seat": seat,
        "example": example_row(seat.campaign),
        "required": REQUIRED[seat.campaign.system],
        "most_rows": MOST_ROWS,
        "most_megabytes": MOST_BYTES / 1e6,
    }
    return render(request, "archive/roster.html", context, status=status)
