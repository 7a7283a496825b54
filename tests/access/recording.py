"""Everything that a real server sends to one person, by socket and by HTTP."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from html import unescape
from urllib.parse import urljoin, urlsplit

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.harness.bots import Bot, read_until, signed_in
from tests.harness.table_client import TABLE_PAGE, TableClient

ADDRESS = re.compile(r'(?:href|src|hx-get|formaction)="([^"#]+)')
PANE = re.compile(r'data-pane="([^"]+)"')
INPUT = re.compile(r'<input[^>]* name="([^"]+)"[^>]* value="([^"]*)"')
# What starts a completion in the chat box.
OPENINGS = ("/", "/w ", "/as ", "/attack ", "/attack Enemy 1 with ", "/roll ", "/call ")


class Recording:
    def __init__(self, server, path, person, token):
        self.server, self.path, self.person = server, path, person
        self.bot = Bot(server, token)
        self.page = TableClient(server, path, person.session, [*TABLE_PAGE, "map_shown"])
        self.sent = []  # (where from, bytes)
        self.addresses, self.panes = set(), set()

    async def __aenter__(self):
        self.events = self.bot.listen(max_queue=None).__enter__()
        await self.page.__aenter__()
        return self

    async def __aexit__(self, *exception):
        await self.page.__aexit__()
        self.sent += [("the socket", frame.encode()) for frame in self.page.received]
        self.events.close()

    def sources_of(self, marker):
        return sorted({source for source, sent in self.sent if marker.lower() in sent.lower()})

    async def command(self, name, /, **fields):
        answer = await self.page.send(name, fields)
        assert "result" in answer, answer
        return answer["result"]

    @asynccontextmanager
    async def offline(self):
        await self.page.__aexit__()
        yield
        await self.page.__aenter__()

    def fetch(self, address, form=None):
        method, body, headers = "GET", None, signed_in(self.person)
        if form is not None:
            method, body = "POST", encode_multipart(BOUNDARY, form)
            headers["Content-Type"] = MULTIPART_CONTENT
        reply = self.server.request(urljoin(self.path, address), method, body, headers)
        assert reply.status < 500, address
        sent = reply.headers.as_bytes() + reply.body
        if reply.status >= 400:
            # A refusal may repeat the address that was asked for.
            sent = sent.replace(urlsplit(address).path.encode(), b"")
        self.sent.append((address, sent))
        return reply

    def submit(self, address, form_at=None, **typed):
        """Fill in a form, leaving its other inputs as they came. Returns where it leads."""
        given = INPUT.findall(self.fetch(form_at or address).text)
        reply = self.fetch(address, {name: unescape(value) for name, value in given} | typed)
        assert reply.status < 400, reply.text
        return reply.headers["Location"] or reply.headers["HX-Redirect"]

    def follow_links(self, search):
        """Each search box is tried with `search`."""
        seen, queue = set(), ["/", self.path, *self.addresses]
        while queue:
            if (address := queue.pop()) in seen:
                continue
            seen.add(address)
            reply = self.fetch(address)
            if reply.headers.get_content_type() == "text/html":
                links = [urljoin(address, unescape(each)) for each in ADDRESS.findall(reply.text)]
                queue += [link for link in links if link.startswith(self.path)]
                self.panes.update(PANE.findall(reply.text))
                if 'type="search"' in reply.text:
                    queue.append(urljoin(address, f"?q={search}"))
        self.addresses |= seen

    async def look_everywhere(self, search):
        await asyncio.to_thread(self.follow_links, search)
        for pane in self.panes - set(self.page.watching):
            async with TableClient(self.server, self.path, self.person.session, [pane]) as other:
                # Each frame repeats the subject that was asked for.
                subject = pane.partition(":")[2].partition(".")[0]
                self.sent += [(pane, each.replace(subject, "").encode()) for each in other.received]
        for opening in OPENINGS:
            self.fetch("chat/complete/", {"text": opening})
        self.note("the API", [self.bot.state(), self.bot.events(limit=200)])

    def hear_until(self, words):
        """Read the API's event socket as far as these words."""
        heard = []
        while words not in str(heard[-1:]):
            heard += read_until(self.events, "event")
        self.note("the API's socket", heard)

    def note(self, source, answer):
        self.sent.append((source, json.dumps(answer).encode()))
