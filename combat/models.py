from django.db import models

from combat.preparation.models import Encounter, Extra, StoredForecast
from vtt.campaigns.models import Campaign

__all__ = ["Encounter", "Extra", "StoredForecast", "StoredStage"]


class StoredStage(models.Model):
    """A campaign's fight, apart from the sheets and bodies, which its characters keep."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    # A `combat.stage.Standing`, as JSON.
    standing = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Round {self.standing.get('round', 0)}"
