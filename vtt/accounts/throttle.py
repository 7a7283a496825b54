"""Limits on how often a stranger may try something, shared by every process."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils import timezone

from vtt.accounts.models import Tally


@dataclass(frozen=True)
class Limit:
    name: str
    tries: int
    minutes: int

    def spend(self, *who: str) -> None:
        """Count a try, or refuse it. Call this before the work, so parallel tries all count."""
        now = timezone.now()
        Tally.objects.filter(expires__lte=now).delete()
        with transaction.atomic():
            tally, _ = Tally.objects.select_for_update().get_or_create(
                key=self.key(who), defaults={"expires": now + timedelta(minutes=self.minutes)}
            )
            if tally.count >= self.tries:
                wait = ceil((tally.expires - now) / timedelta(minutes=1))
                raise ValidationError(
                    f"Too many attempts. Try again in {wait} minute{pluralize(wait)}.", "throttled"
                )
            tally.count += 1
            tally.save(update_fields=["count"])

    def refund(self, *who: str) -> None:
        Tally.objects.filter(key=self.key(who), count__gt=0).update(count=F("count") - 1)

    def key(self, who: tuple[str, ...]) -> str:
        return hashlib.sha256(repr((self.name, who)).encode()).hexdigest()


def visitor(request: HttpRequest) -> str:
    """Who is asking. An IPv6 household has a whole /64 of addresses to choose from."""
    given = str(request.META.get("REMOTE_ADDR", ""))
    try:
        address = ip_address(given)
    except ValueError:
        return given
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return given
