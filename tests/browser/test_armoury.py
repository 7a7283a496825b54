"""A GM prepares: gear, an opponent, and a party from a spreadsheet."""

import pytest
from playwright.sync_api import expect

from tests.app.rosters.samples import VITALITY
from tests.browser.seats import press
from tests.harness.browser import assert_accessible
from tests.harness.server import session_cookie


def new_campaign():
    from vtt.accounts.models import User
    from vtt.campaigns.changes import start_campaign

    seat = start_campaign(User.objects.create_user("keeper"), "The Salt Road", "vitality")
    return session_cookie(seat.user), seat.campaign.get_absolute_url()


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_preparing(server, new_person, phone):
    session, table = server.run(new_campaign)
    page = new_person(server, session=session, phone=phone)
    dialog = page.locator("#dialog")

    page.goto(f"{table}armoury/")
    assert_accessible(page)
    page.get_by_label("Search gear").fill("polearm")
    expect(page.locator(".gear")).to_have_count(3)
    press(page, "New weapon")
    dialog.get_by_label("Name").fill("Spear")
    dialog.get_by_label("Class").select_option("Polearm")
    dialog.get_by_label("Damage").fill("33")
    press(dialog, "Save")
    expect(dialog).to_contain_text("already an entry called “Spear”")
    dialog.get_by_label("Name").fill("Glaive")
    press(dialog, "Save")
    expect(page.locator(".gear h3")).to_have_text(["Quarterstaff", "Spear", "Glaive", "Halberd"])
    page.get_by_label("Change Spear").click()
    press(page, "Delete")
    press(page.locator("#confirm"), "Yes")
    expect(page.locator(".gear")).to_have_count(3)

    page.goto(f"{table}bestiary/")
    assert_accessible(page)
    press(page, "New creature")
    dialog.get_by_label("Name", exact=True).fill("Toll keeper")
    press(dialog, "Save")
    press(page, "From the armoury")
    dialog.get_by_label("Search the armoury").fill("glaive")
    expect(dialog.locator(".gear")).to_have_count(1)
    assert_accessible(page)
    press(dialog, "Add Glaive")
    expect(page.locator("#creature .gear h3")).to_have_text(["Bare hands", "Glaive"])
    press(page, "Make NPCs")
    dialog.get_by_label("How many").fill("5")
    press(dialog, "Make NPCs")
    expect(page.locator("#toasts")).to_contain_text("Toll keeper 1 to Toll keeper 5")

    page.goto(f"{table}roster/import/")
    for roster in (VITALITY.replace("Rapier", "Spear"), VITALITY.replace("Rapier", "Glaive")):
        file = {"name": "crew.csv", "mimeType": "text/csv", "buffer": roster.encode()}
        page.locator("#roster-file").set_input_files(file)
        press(page, "Preview")
        expect(page.locator("main")).to_contain_text(
            "Glaive, Knife" if "Glaive" in roster else "no weapon called “Spear”"
        )
        assert_accessible(page)
    press(page, "Import as the party")
    expect(page.locator("main")).to_contain_text("Renée Falk")
    expect(page.locator("#toasts")).to_contain_text("Imported 2 characters.")


def seated_player():
    from vtt.accounts.models import User
    from vtt.campaigns.changes import start_campaign

    campaign = start_campaign(User.objects.create_user("keeper"), "D", "simple", demo=True).campaign
    seat = campaign.seats.create(user=User.objects.create_guest(), name="Wren")
    hero = campaign.characters.get(name="Brother Ash")
    hero.seat = seat
    hero.save()
    return session_cookie(seat.user), hero.get_absolute_url()


def test_a_player_takes_a_weapon_from_their_sheet(server, new_person):
    session, sheet = server.run(seated_player)
    page = new_person(server, session=session, phone=True)
    page.goto(sheet)
    page.get_by_role("button", name="armoury").first.click()
    press(page, "Add Bow")
    expect(page.locator("#toasts")).to_contain_text("now has Bow, but no rank in Bow Attack yet")
    expect(page.locator("main")).to_contain_text("Arrows")
