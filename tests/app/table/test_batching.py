"""Held-back writes behave as if each had been sent at once."""

from contextlib import suppress

from django.db import transaction

from vtt.campaigns.models import Campaign
from vtt.table import rows
from vtt.table.batching import batched_writes


def rename(campaign, name):
    rows.update(Campaign, {"id": campaign.pk}, {"name": name})


def name_of(campaign):
    return Campaign.objects.get(pk=campaign.pk).name


def test_a_read_sees_the_writes_before_it_and_text_stays_text(gm):
    with batched_writes():
        rename(gm.campaign, "First")
        rename(gm.campaign, "100%s'; --")
        assert name_of(gm.campaign) == "100%s'; --"
        rename(gm.campaign, "Last")
    assert name_of(gm.campaign) == "Last"


def test_a_savepoint_takes_back_only_its_own_writes(gm):
    with batched_writes():
        rename(gm.campaign, "Kept")
        with suppress(LookupError), transaction.atomic():
            rename(gm.campaign, "Taken back")
            raise LookupError
    assert name_of(gm.campaign) == "Kept"
