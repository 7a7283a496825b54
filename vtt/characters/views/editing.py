"""Editing a sheet in place, a section at a time.

An editor carries the sheet as it was when opened, so only what was changed since is saved.
"""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from pydantic import ValidationError

from combat.rules.refusal import Refusal
from combat.rules.sheet import Sheet
from vtt.campaigns.models import Campaign
from vtt.characters import access, differences, gear
from vtt.characters.edits import Clash, merge_sheet
from vtt.characters.fighters import sheet_of, system_of
from vtt.characters.forms import forms_for
from vtt.characters.forms.base import RulesForm
from vtt.characters.forms.details import NotesForm, fingerprint
from vtt.characters.history import record
from vtt.characters.models import Character
from vtt.characters.views.finding import to_edit
from vtt.characters.views.refusals import answers_refusals
from vtt.table.acts import acting
from vtt.table.commands import GmOnly

NOTES = {"notes": "Notes", "gm_notes": "GM’s notes"}


@dataclass(frozen=True, slots=True)
class Editor:
    section: str
    # The weapon being changed; empty for a new one, and in other sections.
    weapon: str

    def form(self, data: Any, campaign: Campaign, opened: Sheet) -> RulesForm:
        forms = forms_for(campaign)
        options: dict[str, Any] = {
            "campaign": campaign,
            "owner": opened,
            "auto_id": f"{self.section}_%s",
        }
        if self.section == "weapons":
            held = next((each for each in opened.weapons if each.name == self.weapon), None)
            return forms.weapon(data, current=held, **options)
        if self.section != "armour":
            return forms.sheet(data, current=opened, sections=[self.section], **options)
        if forms.armour is None:
            raise Http404
        return forms.armour(data, current=dict(opened)["armour"], **options)

    def edited(self, opened: Sheet, value: Any) -> Sheet:
        """The sheet with the form's value in its place; None removes a weapon or armour."""
        if self.section == "armour":
            return gear.revised(opened, armour=value)
        if self.section != "weapons":
            return value or opened
        if value is None:
            return gear.without_weapon(opened, self.weapon)
        return gear.with_weapon(opened, value, replacing=self.weapon)


def _opened_sheet(request: HttpRequest, character: Character) -> Sheet:
    if request.method != "POST":
        return sheet_of(character)
    try:
        kind = system_of(character.campaign).sheet
        return kind.model_validate_json(request.POST.get("opened", ""))
    except ValidationError as error:
        raise Refusal("invalid", "That form is out of date. Cancel, and edit again.") from error


@require_http_methods(["GET", "POST"])
@answers_refusals
def edit(request: HttpRequest, code: str, character: str, section: str) -> HttpResponse:
    seat, found = to_edit(request, code, character)
    editor, opened = Editor(section, request.GET.get("weapon", "")), _opened_sheet(request, found)
    posted = request.POST if request.method == "POST" else None
    form = editor.form(posted, seat.campaign, opened)
    removing, refused = "remove" in request.POST, ""
    if removing or form.is_valid():
        try:
            edited = editor.edited(opened, None if removing else form.value)
            with acting(seat, "sheet") as act:
                merge_sheet(act, access.editable(act, found.code), opened, edited)
        except Refusal as refusal:
            refused = refusal.sentence
            if isinstance(refusal, Clash):
                opened = differences.applied(opened, refusal.theirs)
        else:
            return HttpResponse()
    context = {
        "form": form,
        "heading": editor.weapon or ("New weapon" if section == "weapons" else section.title()),
        "opened": opened.model_dump_json(),
        "refused": refused,
        "removable": section in ("weapons", "armour") and form.before,
    }
    return _editor(request, context)


@require_http_methods(["GET", "POST"])
@answers_refusals
def edit_notes(request: HttpRequest, code: str, character: str, section: str) -> HttpResponse:
    seat, found = to_edit(request, code, character)
    secret = section == "gm_notes"
    if secret and not seat.is_gm:
        raise GmOnly
    stored = getattr(found, section)
    posted = request.POST if request.method == "POST" else None
    form = NotesForm(posted, initial={"text": stored}, auto_id=f"{section}_%s")
    opened = fingerprint(stored) if posted is None else posted.get("opened")
    context = {"form": form, "heading": NOTES[section], "opened": opened}
    if form.is_valid():
        typed = form.cleaned_data["text"]
        with acting(seat, "sheet") as act:
            found = access.editable(act, found.code)
            stored = getattr(found, section)
            if typed == stored or fingerprint(typed) == opened:
                return HttpResponse()
            if fingerprint(stored) == opened:
                record(act, found, f"{NOTES[section]} edited", secret=secret, **{section: typed})
                return HttpResponse()
        context |= {
            "opened": fingerprint(stored),
            "theirs": stored or "(nothing)",
            "refused": "Someone changed these notes while you were writing. Theirs are below. "
            "Nothing of yours is saved yet: take what you want from theirs, and save again.",
        }
    return _editor(request, context)


def _editor(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    status = 409 if context.get("refused") else 422 if context["form"].errors else 200
    return render(request, "characters/editor.html", context, status=status)
