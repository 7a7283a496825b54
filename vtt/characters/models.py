from django.db import models

from vtt.campaigns.codes import CODE_LENGTH, new_code
from vtt.campaigns.models import Campaign, Seat


class Character(models.Model):
    """The one owner of a sheet, and of the health and wounds that outlast a fight."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    code = models.CharField(max_length=CODE_LENGTH, default=new_code, editable=False)
    # The sheet's name again, for sorting and searching.
    name = models.CharField(max_length=80)
    npc = models.BooleanField(default=False)
    seat = models.ForeignKey(
        Seat, models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    sheet_open = models.BooleanField(default=False)
    auto_defend = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)

    # Values of `combat.rules`, as JSON; vtt.characters.fighters reads and writes them.
    sheet = models.JSONField()
    health = models.PositiveIntegerField()
    dead = models.BooleanField(default=False)
    wounds = models.JSONField(default=list, blank=True)
    conditions = models.JSONField(default=list, blank=True)
    pack = models.JSONField(default=dict, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "code"], name="one_character_a_code")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{self.campaign.get_absolute_url()}characters/{self.code}/"

    @property
    def portrait_url(self) -> str:
        return ""
