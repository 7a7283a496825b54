"""The full addresses that people send to each other."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from vtt.campaigns.models import Campaign, Seat
from vtt.hosting.addresses import is_loopback


def shareable(request: HttpRequest, path: str) -> str:
    return settings.SHARE_URL + path if settings.SHARE_URL else request.build_absolute_uri(path)


def invitation(request: HttpRequest, campaign: Campaign) -> dict[str, object]:
    """The context for campaigns/invitation.html."""
    return {
        "invitation": shareable(
            request, reverse("campaigns:join", args=[campaign.invitation_token])
        ),
        "only_local": not settings.SHARE_URL and asks_for_loopback(request),
    }


def asks_for_loopback(request: HttpRequest) -> bool:
    host, _ = split_domain_port(request.get_host())
    return is_loopback(host.strip("[]"))


def personal_link(request: HttpRequest, seat: Seat) -> str:
    if seat.has_account:
        return ""
    return shareable(request, reverse("campaigns:personal_link", args=[seat.link_token]))
