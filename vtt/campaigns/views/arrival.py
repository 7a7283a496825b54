"""The two links that bring someone to a table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from vtt.accounts.access import user_or_new_guest
from vtt.accounts.throttle import Limit, visitor
from vtt.campaigns import seating
from vtt.campaigns.forms import JoinForm
from vtt.campaigns.models import Campaign, Role, Seat
from vtt.campaigns.views.refusals import refusal_as_toast, refusal_on

ARRIVALS = Limit("arrival", tries=60, minutes=10)


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invitation_token=token).first()
    if campaign is None:
        return dead_link(request)
    if Seat.objects.held_by(request.user).filter(campaign=campaign).exists():
        return redirect(campaign)
    form = JoinForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            ARRIVALS.spend(campaign.code, visitor(request))
            seating.take_seat(
                campaign, sitter=lambda: user_or_new_guest(request), **form.cleaned_data
            )
            return redirect(campaign)
    gms = campaign.seats.present().filter(role=Role.GM)
    return render(request, "campaigns/join.html", {"form": form, "campaign": campaign, "gms": gms})


@never_cache
def personal_link(request: HttpRequest, token: str) -> HttpResponse:
    """Asks first, because chat apps fetch every link they are shown."""
    offered = Seat.objects.with_links().filter(link_token=token).first()
    if offered is None:
        return dead_link(request)
    held = Seat.objects.held_by(request.user).filter(campaign=offered.campaign).first()
    if held == offered:
        return redirect(offered.campaign)
    if request.method == "POST":
        with refusal_as_toast(request):
            ARRIVALS.spend(offered.campaign.code, visitor(request))
            seating.open_link(offered, user_or_new_guest(request))
            return redirect(offered.campaign)
    return render(request, "campaigns/personal_link.html", {"offered": offered, "held": held})


def dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/dead_link.html", status=404)
