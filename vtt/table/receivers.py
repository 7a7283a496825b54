from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from vtt.campaigns.models import Campaign
from vtt.campaigns.signals import campaign_changed
from vtt.table.acts import touch
from vtt.table.models import Log


@receiver(post_save, sender=Campaign)
def open_log(instance: Campaign, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw:
        Log.objects.create(campaign=instance)


@receiver(campaign_changed)
def refresh_table(campaign_id: int, **kwargs: Any) -> None:
    touch(campaign_id, recheck=True)
