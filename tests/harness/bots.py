"""Programs that reach a table with a token."""

import json
from typing import NamedTuple
from urllib.parse import urlencode

from websockets.sync.client import connect

from tests.harness.tables import seed_table
from vtt.api.tokens import issue
from vtt.campaigns.models import Seat

PATIENCE = 30


def seed_with_tokens(system, count=1, **options):
    """For `Server.run`: tables, each with a token for every seat by the seat's name."""
    tables = [seed_table(system, spectators=1, **options) for _ in range(count)]
    seats = Seat.objects.select_related("campaign")
    return [
        (table, {seat.name: issue(seat, "Bot") for seat in seats.filter(campaign__code=table.code)})
        for table in tables
    ]


class Answer(NamedTuple):
    status: int
    body: dict

    @property
    def refusal(self):
        return self.status, self.body.get("refused")


class Bot:
    def __init__(self, server, token):
        self.server, self.token = server, token
        self.headers = {"Authorization": f"Bearer {token}"}

    def ask(self, path, body=None, key=None):
        """A GET, or with a body (bytes as they are, anything else as JSON) a POST."""
        headers = self.headers | ({"Idempotency-Key": key} if key else {})
        method = "GET" if body is None else "POST"
        if not isinstance(body, bytes | None):
            body = json.dumps(body)
        reply = self.server.request(f"/api/{path}", method, body, headers)
        assert reply.headers["Content-Type"].startswith("application/json"), reply
        return Answer(reply.status, json.loads(reply.body))

    def must(self, path, body=None, key=None):
        answer = self.ask(path, body, key)
        assert answer.status == 200, answer
        return answer.body

    def do(self, do, **fields):
        return self.must("fight", {"do": do, **fields})

    def say(self, text):
        return self.must("chat", {"text": text})

    def state(self):
        return self.must("state")

    def events(self, **query):
        return self.must(f"events?{urlencode(query)}")

    def listen(self, after="", **options):
        address = f"ws://127.0.0.1:{self.server.port}/api/socket?after={after}"
        return connect(address, additional_headers=self.headers, proxy=None, **options)


def read_until(socket, key):
    """The event socket's messages, up to and including the first with this key."""
    messages = [json.loads(socket.recv(PATIENCE))]
    while key not in messages[-1]:
        messages.append(json.loads(socket.recv(PATIENCE)))
    return messages


def signed_in(person):
    """The headers of their browser."""
    csrf = "c" * 32
    return {"Cookie": f"riposte_session={person.session}; csrftoken={csrf}", "X-CSRFToken": csrf}


def submit(server, person, path, **form):
    headers = signed_in(person) | {"Content-Type": "application/x-www-form-urlencoded"}
    return server.request(path, "POST", urlencode(form), headers)
