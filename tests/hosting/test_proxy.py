from playwright.sync_api import expect

from tests.browser.fights import play_a_duel


def test_the_first_account_is_made_over_tls_with_only_a_public_url(nginx, new_person):
    assert f"{nginx.url}{nginx.upstream.setup_path}" in nginx.upstream.log
    page = new_person(nginx, ignore_https_errors=True)
    response = page.goto(nginx.upstream.setup_path)
    assert "max-age" in response.header_value("Strict-Transport-Security")
    page.get_by_label("Username").fill("gm")
    for field in page.locator("input[type=password]").all():
        field.fill("a long password")
    page.keyboard.press("Enter")
    expect(page.locator("input[type=password]")).to_have_count(0)
    secure = {cookie["name"]: cookie["secure"] for cookie in page.context.cookies()}
    assert secure == {"csrftoken": True, "riposte_session": True}


def test_a_fight_is_played_over_tls(nginx, new_person):
    gm, player = (new_person(nginx, ignore_https_errors=True) for _ in range(2))
    sockets = []
    player.on("websocket", lambda socket: sockets.append(socket.url))
    play_a_duel(nginx.upstream, gm, player, "simple")
    assert {url.partition("/c/")[0] for url in sockets} == {nginx.url.replace("https", "wss")}
    gm.locator(".topbar").get_by_role("button", name="Invite").click()
    link = gm.locator("#dialog [data-copy]").first.get_attribute("data-copy")
    assert link.startswith(f"{nginx.url}/join/")


def test_a_body_too_large_is_explained_through_the_proxy(nginx, new_person):
    page = new_person(nginx, ignore_https_errors=True)
    page.goto(nginx.upstream.setup_path)
    reason = page.evaluate(
        "async () => (await fetch('/', {method: 'POST', body: new Uint8Array(5e6)})).text()"
    )
    assert "is 4 MB" in reason
