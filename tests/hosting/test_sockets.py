import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.hosting import records


def open_socket(server, path, session, origin):
    cookie = {"Cookie": f"riposte_session={session}"}
    address = f"ws://127.0.0.1:{server.port}{path}"
    return connect(address, origin=origin, additional_headers=cookie, proxy=None)


def test_another_origin_is_refused_and_the_log_says_why(server):
    path, session = server.run(records.add_table)
    with pytest.raises(InvalidStatus, match="403"), open_socket(server, path, session, server.url):
        pass
    assert f"--public-url {server.url}" in server.log


def test_stopping_closes_open_sockets_without_an_error(server):
    path, session = server.run(records.add_table)
    with open_socket(server, path, session, server.direct_url) as socket:
        assert server.stop() == 0
        with pytest.raises(ConnectionClosed):
            while True:
                socket.recv(timeout=10)
    assert "Traceback" not in server.log
