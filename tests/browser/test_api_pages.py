from playwright.sync_api import expect

from tests.harness.bots import Bot
from tests.harness.browser import assert_accessible
from tests.harness.tables import seed_table


def test_a_player_makes_a_token_and_the_gm_revokes_it(server, new_person):
    table = server.run(seed_table, "simple")
    player = new_person(server, session=table.players[0].session, phone=True)
    player.goto(f"{table.path}me/")
    player.get_by_label("Your menu").tap()
    player.get_by_role("link", name="My API tokens").tap()
    player.get_by_label("What is it for?").fill("Dice bot")
    player.get_by_role("button", name="Make a token").tap()
    bot = Bot(server, player.get_by_label("Your new token").input_value())
    assert bot.state()["seat"]["name"] == "Player 1"
    assert_accessible(player)

    gm = new_person(server, session=table.gm.session)
    gm.goto(f"{table.path}settings/api/")
    assert_accessible(gm)
    gm.get_by_role("button", name="Revoke Dice bot").click()
    gm.locator("#confirm").get_by_role("button", name="Yes").click()
    expect(gm.get_by_text("Nobody at this table has a token.")).to_be_visible()
    assert bot.ask("state").refusal == (401, "bad_token")

    gm.get_by_role("link", name="API reference").click()
    expect(gm.get_by_role("heading", name="POST /api/fight")).to_be_visible()
    assert_accessible(gm)


def test_the_host_pastes_the_set_up_code(server, new_person):
    page = new_person(server)
    page.goto("/")
    page.get_by_label("Set-up code").fill("guess")
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("alert").filter(has_text="set-up code")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Set-up code").fill(server.setup_path.partition("=")[2])
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("button", name="Create account")).to_be_visible()
