from django.db import models

from vtt.campaigns.models import Campaign


class StoredStage(models.Model):
    """A campaign's fight, apart from the sheets and bodies, which its characters keep."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    # A `combat.stage.Standing`, as JSON.
    standing = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Round {self.standing.get('round', 0)}"
