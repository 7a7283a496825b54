"""Forms that yield the rules' own validated values, for each system.

form = forms_for(campaign).weapon(data, campaign=campaign, current=weapon_or_none)
if form.is_valid():
    weapon = form.value
"""

from dataclasses import dataclass

from vtt.campaigns.models import Campaign
from vtt.characters.forms import simple, vitality
from vtt.characters.forms.base import RulesForm
from vtt.characters.forms.sheet import SheetForm


@dataclass(frozen=True, slots=True)
class SystemForms:
    weapon: type[RulesForm]
    # None where the system has no armour.
    armour: type[RulesForm] | None
    sheet: type[SheetForm]


FORMS = {
    "vitality": SystemForms(vitality.WeaponForm, None, vitality.VitalitySheetForm),
    "simple": SystemForms(simple.WeaponForm, simple.ArmourForm, simple.SimpleSheetForm),
}


def forms_for(campaign: Campaign) -> SystemForms:
    return FORMS[campaign.system]
