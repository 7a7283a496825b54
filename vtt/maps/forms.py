import re
from pathlib import PurePath
from typing import Any

from django import forms

from combat.rules.refusal import Refusal
from vtt.campaigns.pictures import ACCEPT
from vtt.maps.limits import PICTURE
from vtt.maps.models import Grid, Scene
from vtt.maps.uploads.pictures import inspect_map
from vtt.maps.uploads.uvtt import ENDINGS

BLANK_CELL = 100
MOST_BLANK_CELLS = 200


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Picture or Universal VTT file",
        widget=forms.FileInput({"accept": ",".join([ACCEPT, *ENDINGS])}),
        help_text=f"PNG, JPEG, WebP or GIF, or {', '.join(ENDINGS)}. "
        f"Up to {PICTURE.megabytes} MB and {PICTURE.megapixels} million pixels.",
    )
    name = forms.CharField(max_length=80, required=False, help_text="Players never see it.")
    windows = forms.BooleanField(
        required=False,
        label="Universal VTT: openings that are not closed are windows, rather than open doors",
    )

    def clean_file(self) -> Any:
        upload = self.cleaned_data["file"]
        if not upload.name.lower().endswith(ENDINGS):
            try:
                inspect_map(upload)
            except Refusal as refusal:
                raise forms.ValidationError(refusal.sentence, refusal.reason) from refusal
        return upload

    def order(self) -> dict[str, Any]:
        given, file = self.cleaned_data, PurePath(self.cleaned_data["file"].name)
        return {
            "name": given["name"] or re.sub("[-_]", " ", file.stem)[:80],
            "universal": file.name.lower().endswith(ENDINGS),
            "windows": given["windows"],
        }


class BlankForm(forms.Form):
    name = forms.CharField(max_length=80, initial="Battleground")
    columns = forms.IntegerField(min_value=1, max_value=MOST_BLANK_CELLS, initial=24)
    rows = forms.IntegerField(min_value=1, max_value=MOST_BLANK_CELLS, initial=16)
    grid = forms.ChoiceField(choices=Grid, initial=Grid.SQUARE)

    def scene_fields(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {
            "name": given["name"],
            "grid": given["grid"],
            "cell": BLANK_CELL,
            "width": given["columns"] * BLANK_CELL,
            "height": given["rows"] * BLANK_CELL,
        }


class SettingsForm(forms.ModelForm[Scene]):
    class Meta:
        model = Scene
        fields = [
            "name",
            "grid",
            "cell",
            "grid_x",
            "grid_y",
            "scale",
            "unit",
            "diagonals",
            "fog",
            "dark",
            "shared_sight",
        ]
        labels = {
            "cell": "Cell, in pixels",
            "grid_x": "Shift right",
            "grid_y": "Shift down",
            "scale": "One cell is",
            "dark": "It is dark: with line of sight, only lit ground can be seen",
            "shared_sight": "Players see whatever any of the party sees",
        }
