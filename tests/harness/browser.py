"""People with browsers."""

import re
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.harness.programs import chromium

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
PATIENCE_MS = 15_000

# What Chromium itself says of a refused form or a lost connection, which tests cause on purpose.
EXPECTED_NOISE = re.compile(
    r"status of (400|403|409|410|413|422|429)\b|net::ERR_|WebSocket connection to .* failed"
)


@contextmanager
def launch():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium(playwright),
            args=["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server"],
        )
        yield browser
        browser.close()


class People:
    """Call it for a page in a browser of its own. Script errors and CSP violations are noted."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.errors = []
        self.tolerated = [EXPECTED_NOISE]

    def __call__(self, server=None, *, phone=False, session=None, **options):
        """With `server`, `page.goto` takes paths; with `session`, they are already signed in."""
        if server:
            options.setdefault("base_url", server.url)
        context = self.browser.new_context(**(PHONE if phone else DESKTOP) | options)
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self.note_message)
        context.on("weberror", lambda failure: self.errors.append(f"Uncaught: {failure.error}"))
        if session:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session}
            context.add_cookies([cookie | {"url": options["base_url"]}])
        return context.new_page()

    def tolerate(self, pattern):
        """Allow console errors that match, such as "status of 404"."""
        self.tolerated.append(re.compile(pattern))

    def note_message(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    def leave(self):
        """Close every browser, and return the errors that nobody expected."""
        for context in self.contexts:
            context.close()
        return [
            error
            for error in self.errors
            if not any(pattern.search(error) for pattern in self.tolerated)
        ]


def assert_accessible(page):
    """Fail on anything that axe rates serious or critical."""
    # Something caught halfway through a fade has a contrast that nobody is meant to read.
    page.wait_for_function(
        """() => document.getAnimations().every((animation) =>
            animation.playState !== "running"
            || animation.effect.getComputedTiming().endTime === Infinity)"""
    )
    findings = [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not findings, f"{page.url}\n" + "\n".join(findings)
