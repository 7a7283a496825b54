"""The checks that open the journal's views. A page that you cannot read does not exist."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from vtt.campaigns.models import Seat
from vtt.journal.models import Page
from vtt.table.viewer import Viewer


def readable_page(seat: Seat, code: str) -> Page:
    pages = Page.objects.open_to(seat.campaign, Viewer.of(seat)).defer("plain", "folded")
    page = get_object_or_404(pages, code=code)
    page.campaign = seat.campaign
    return page


def editable_page(seat: Seat, code: str) -> Page:
    page = readable_page(seat, code)
    if not page.may_edit(Viewer.of(seat)):
        raise PermissionDenied("You can read this page, but not edit it.")
    return page


def managed_page(seat: Seat, code: str) -> Page:
    page = readable_page(seat, code)
    if not page.may_manage(Viewer.of(seat)):
        raise PermissionDenied("Only the page’s owner or a GM can do that.")
    return page
