"""The checks that open every view inside a campaign."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest

from vtt.campaigns.models import Seat


def seat_in(request: HttpRequest, code: str) -> Seat:
    """The visitor's seat. Outsiders get a 404, which does not admit that the campaign exists."""
    seat = Seat.objects.held_by(request.user).filter(campaign__code=code).first()
    if seat is None:
        raise Http404
    return seat


def gm_seat(request: HttpRequest, code: str) -> Seat:
    seat = seat_in(request, code)
    if not seat.is_gm:
        raise PermissionDenied("Only a GM can do that.")
    return seat
