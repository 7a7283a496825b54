"""A GM and two players, seated for the browser tests of chat and the log."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.browser.seats import live
from tests.harness.server import session_cookie


def seat_everyone(lines=0):
    """Runs on the server's database."""
    from tests.app.chat.conftest import make_character
    from tests.app.conftest import seat_gm, seat_guest
    from vtt.campaigns.models import Campaign
    from vtt.table.acts import acting

    campaign = Campaign.objects.create(name="The Salt Road", system="vitality", physical_dice=True)
    gm = seat_gm(campaign, "Keeper")
    seats = [gm, seat_guest(campaign, "Wren"), seat_guest(campaign, "Little Finch")]
    make_character(campaign, "Mara Voss", seat=seats[1])
    make_character(campaign, "Bandit", npc=True)
    with acting(gm, "chat") as act:
        said = {"seat": gm.code, "name": gm.name, "emote": False, "to": ""}
        for number in range(lines):
            act.post("talk", said | {"words": str(number)}, code=f"line{number}")
    return campaign.get_absolute_url(), {seat.name: session_cookie(seat.user) for seat in seats}


class ChatTable:
    def __init__(self, start_server, new_person, lines=0):
        self.server = start_server(env={"RIPOSTE_COMMANDS_A_SECOND": "100000"})
        self.new_person = new_person
        self.path, self.sessions = self.server.run(seat_everyone, lines)

    def open(self, name, path="", *, phone=False):
        page = self.new_person(self.server, session=self.sessions[name], phone=phone)
        page.goto(self.path + path)
        live(page)
        if phone and not path:
            page.get_by_role("button", name="Log", exact=True).tap()
        return page

    @contextmanager
    def talker(self):
        """Gives a function that says each of some numbers as the GM, without a browser."""
        address = self.server.direct_url
        with connect(
            f"{address.replace('http', 'ws')}{self.path}socket",
            origin=address,
            additional_headers={"Cookie": f"riposte_session={self.sessions['Keeper']}"},
            proxy=None,
        ) as socket:
            frames = 0

            def say(numbers):
                nonlocal frames
                for number in numbers:
                    line = {"command": "chat", "key": f"k{number}", "fields": {"text": str(number)}}
                    socket.send(json.dumps(line))
                    answers = []
                    while not answers:
                        answers = [each for each in json.loads(socket.recv(30)) if "done" in each]
                        frames += 1
                    assert "result" in answers[0], answers
                    socket.send(json.dumps({"ack": frames}))

            yield say


def send(page, text):
    box = page.get_by_role("textbox", name="Message")
    box.fill(text)
    box.press("Enter")
    return box
