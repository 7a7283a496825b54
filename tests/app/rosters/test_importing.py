import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.app.rosters.samples import SIMPLE, VITALITY, crowd
from vtt.archive.rosters import importing
from vtt.archive.rosters.faults import InvalidRoster
from vtt.armoury.seeding import seed_campaign
from vtt.campaigns.models import Campaign
from vtt.characters.models import Character


@pytest.fixture
def address(campaign):
    seed_campaign(campaign, demo=False)
    return reverse("archive:roster", args=[campaign.code])


@pytest.fixture
def upload(client_of, gm, address):
    def send(text):
        return client_of(gm).post(address, {"file": SimpleUploadedFile("crew.csv", text.encode())})

    return send


@pytest.mark.parametrize(("role", "npc"), [("party", False), ("npcs", True)])
def test_a_preview_adds_nothing_and_confirming_adds_once(
    client_of, gm, campaign, address, upload, role, npc
):
    rifle = campaign.gear.get(name="Rifle")
    rifle.piece["damage"] = 99
    rifle.save()
    confirmation = {"previewed": upload(VITALITY).context["previewed"], "as": role}
    assert not Character.objects.exists()
    assert client_of(gm).post(address, confirmation).status_code == 302
    assert "already has a “Hob”" in client_of(gm).post(address, confirmation).text
    renee, hob = campaign.characters.order_by("pk")
    assert (renee.npc, renee.health, renee.notes) == (npc, 90, "Can’t swim")
    assert (hob.sheet["weapons"][0]["damage"], hob.pack) == (99, {"Rifle rounds": 20})


def test_every_bad_row_is_listed(upload):
    refused = upload(VITALITY.replace(",5,", ",<b>,"))
    assert refused.status_code == 422
    assert "Row 2, FIN: “&lt;b&gt;”" in refused.text
    assert "Row 3, STR" in refused.text


def test_the_other_systems_roster_is_refused(upload):
    assert "SIMPLE roster, and this campaign plays Vitality" in upload(SIMPLE).text


def test_a_refusal_at_the_last_moment_leaves_nothing(gm, campaign, address):
    large = importing.read_for(campaign, crowd(importing.BATCH * 2 + 1).encode())
    importing.import_roster(gm, importing.read_for(campaign, crowd(1).encode()), npc=True)
    with pytest.raises(InvalidRoster):
        importing.import_roster(gm, large, npc=True)
    assert (Character.objects.count(), Campaign.objects.count()) == (1, 1)


@pytest.mark.parametrize("system", ["vitality", "simple"])
def test_the_template_imports_as_it_is(client_of, gm, campaign, address):
    campaign.extra_stats = ["=Luck", "Age"]
    campaign.save()
    template = client_of(gm).get(reverse("archive:roster_template", args=[campaign.code])).content
    assert b",'=Luck," in template
    [recruit] = importing.read_for(campaign, template).recruits
    assert {"=Luck", "Age"} < set(recruit.sheet.stats)
    assert "Sword" in [weapon.name for weapon in recruit.sheet.weapons]


def test_only_the_gm_imports(client_of, player, outsider, address):
    assert client_of(player).post(address).status_code == 403
    assert client_of(outsider).post(address).status_code == 404
