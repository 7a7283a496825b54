import pytest

from tests.harness.browser import People, assert_accessible


def test_the_front_page_loads_cleanly_outside_a_secure_context(server, new_person):
    page = new_person(server, phone=True)
    assert page.goto("/").ok
    assert page.evaluate("isSecureContext") is False
    assert_accessible(page)


def test_an_inline_script_is_blocked_and_the_harness_notices(server, browser):
    people = People(browser)
    page = people(server)
    page.goto("/")
    with page.expect_console_message(lambda message: "inline script" in message.text):
        page.evaluate("""() => document.body.append(
            Object.assign(document.createElement("script"), {text: "window.ran = true"}))""")
    assert page.evaluate("window.ran") is None
    assert any("Content Security Policy" in error for error in people.leave())


def test_the_accessibility_check_can_fail(new_person):
    page = new_person()
    page.set_content("<button></button>")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)
