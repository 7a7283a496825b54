import socket

import pytest

from tests.harness.processes import wait_until
from tests.hosting import records

MEGABYTE = 1024 * 1024


@pytest.mark.parametrize(
    ("path", "megabytes"), [("/signup/", 4), ("/x/upload/", 256), ("/import/?step=1", 256)]
)
def test_an_oversized_body_is_refused_before_any_of_it_is_sent(server, path, megabytes):
    reply = server.request(path, "POST", headers={"Content-Length": megabytes * MEGABYTE + 1})
    assert reply.status == 413
    assert f"is {megabytes} MB" in reply.text


def test_a_body_of_unstated_length_is_cut_off_at_the_limit(server):
    chunks = (bytes(MEGABYTE) for _ in range(6))
    assert server.request("/signup/", "POST", chunks).status == 413
    assert server.request("/healthz").status == 200


def test_a_large_upload_gets_through(server):
    assert server.request("/nowhere/upload/", "POST", bytes(20 * MEGABYTE)).status == 404


def test_an_abandoned_upload_leaves_no_error(server):
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(b"POST /upload/ HTTP/1.1\r\nContent-Length: 9000000\r\n\r\nhalf")
    assert server.request("/healthz").status == 200
    assert server.stop() == 0
    assert "ERROR" not in server.log


def test_tokens_stay_out_of_the_log(server):
    server.run(records.add_account, "gm")
    for path in (
        "/join/{}/",
        "/seat/{}/",
        "/signup/?setup={}",
        "/api/?token={}",
        "/?next=/seat/{}/",
    ):
        server.request(path.format("s3cret"))
        server.request(path.format("s3cret"), "POST")  # Django logs the missing CSRF cookie.
    wait_until(lambda: server.log.count("riposte.access") == 10)
    assert "GET /join/[hidden]/" in server.log
    assert "s3cret" not in server.log
