"""The seat and the character that an address names, if the one may reach the other."""

from django.http import HttpRequest

from vtt.campaigns.access import seat_in
from vtt.campaigns.models import Seat
from vtt.characters import access
from vtt.characters.models import Character
from vtt.table.viewer import Viewer


def to_read(request: HttpRequest, code: str, character: str) -> tuple[Seat, Character]:
    seat = seat_in(request, code)
    return seat, access.readable(seat.campaign, Viewer.of(seat), character)


def to_edit(request: HttpRequest, code: str, character: str) -> tuple[Seat, Character]:
    seat = seat_in(request, code)
    return seat, access.run_by(seat.campaign, Viewer.of(seat), character)
