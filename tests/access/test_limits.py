"""Each limit is met by a real server that would fail if it took what it was sent into memory."""

import json
import os
import re
import resource
import sys
import zipfile
from collections import Counter
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from PIL import Image
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.harness.bots import Bot, seed_with_tokens, signed_in

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has prlimit")

MEGABYTE = 1024 * 1024
# Over what the server holds at rest. Each thread's stack counts, at 8 MB.
HEADROOM = 192 * MEGABYTE


@pytest.fixture
def capped(start_server):
    # glibc would reserve 64 MB of address space for each thread.
    server = start_server(env={"RIPOSTE_CAMPAIGN_MEGABYTES": "1", "MALLOC_ARENA_MAX": "1"})
    [(table, tokens)] = server.run(seed_with_tokens, "vitality")
    gm = Bot(server, tokens["Keeper"])
    gm.state()
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    cap = int(re.search(r"VmSize:\s*(\d+)", status)[1]) * 1024 + HEADROOM
    resource.prlimit(server.process.pid, resource.RLIMIT_AS, (cap, cap))

    def upload(path, field, name, content, **form):
        body = encode_multipart(BOUNDARY, form | {field: SimpleUploadedFile(name, content)})
        headers = signed_in(table.gm) | {"Content-Type": MULTIPART_CONTENT}
        return server.request(table.path + path, "POST", body, headers)

    def socket():
        url = f"ws://127.0.0.1:{server.port}{table.path}socket"
        return connect(url, additional_headers=signed_in(table.gm), proxy=None, max_queue=None)

    yield SimpleNamespace(server=server, table=table, gm=gm, upload=upload, socket=socket)
    assert Bot(server, tokens["Player 1"]).say("Still here")["events"]
    assert "MemoryError" not in server.log and "Traceback" not in server.log


def png(image):
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def test_a_flood_is_refused_and_pages_and_bots_share_one_allowance(capped):
    with capped.socket() as socket:
        for number in range(1500):
            line = {"command": "chat", "key": f"k{number}", "fields": {"text": "x" * 4000}}
            socket.send(json.dumps(line))
        answers = Counter()
        while answers.total() < 1500:
            answers.update(m.get("refused") for m in json.loads(socket.recv(30)) if "done" in m)
    assert answers.keys() == {None, "too_fast"} and answers["too_fast"] > answers[None] >= 99
    # With an allowance of its own, the token would have a hundred requests in hand.
    assert any(capped.gm.ask("state").refusal == (429, "too_fast") for _ in range(90))


def test_oversized_messages_and_bodies(capped):
    with capped.socket() as socket:
        socket.send("x" * 200_000)
        assert '"too_long"' in socket.recv(30)
        with pytest.raises(ConnectionClosed):
            socket.send(bytes(MEGABYTE) for _ in range(400))
            socket.recv(30)
    assert capped.gm.ask("chat", bytes(3 * MEGABYTE)).refusal == (413, "too_long")
    endless = (bytes(MEGABYTE) for _ in range(400))
    assert capped.server.request("/api/chat", "POST", endless, capped.gm.headers).status == 413


def test_oversized_files(capped):
    portrait = f"characters/{capped.table.enemies[0].code}/portrait/upload/"
    vast = png(Image.new("1", (13_000, 13_000)))
    assert "64 million pixels" in capped.upload(portrait, "portrait", "a.png", vast).text
    heavy = bytes(HEADROOM + 8 * MEGABYTE)
    assert "limit of 30 MB" in capped.upload(portrait, "portrait", "a.png", heavy).text

    bomb = BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("xl/sharedStrings.xml", heavy)
    assert "10 MB" in capped.upload("roster/import/", "file", "a.xlsx", bomb.getvalue()).text


def test_a_campaign_cannot_fill_the_disk(capped):
    noise = png(Image.frombytes("RGB", (700, 700), os.urandom(3 * 700 * 700)))
    page = {"title": "Static", "text": "", "version": 0}
    replies = [
        capped.upload("journal/new/upload/", "picture", "a.png", noise, **page) for _ in range(4)
    ]
    assert replies[0].status == 200 and "limit of 1 MB" in replies[-1].text
    kept = (capped.server.data / "uploads").rglob("*.webp")
    assert 0 < sum(file.stat().st_size for file in kept) <= MEGABYTE
