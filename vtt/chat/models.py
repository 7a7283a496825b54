from django.db import models

from vtt.campaigns.models import Seat


class RollMode(models.TextChoices):
    """From the least secret to the most."""

    PUBLIC = "public", "Open rolls"
    GM = "gm", "GM-only rolls"
    BLIND = "blind", "Blind rolls"


class Preferences(models.Model):
    """Kept on the server so that they hold on every page and device, and in the API."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    roll_mode = models.CharField(max_length=8, choices=RollMode, default=RollMode.PUBLIC)
    # Each macro's name, and its line of chat.
    macros = models.JSONField(default=dict, blank=True)

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"Preferences of {self.seat}"
