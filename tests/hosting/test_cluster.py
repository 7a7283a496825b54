import json
import os
import signal

from tests.harness.processes import Program, wait_until
from tests.hosting import records


def health(server):
    reply = server.request("/healthz")
    report = json.loads(reply.body)
    assert reply.status == (200 if report["status"] == "ok" else 503)
    return report


def test_health_follows_redis_and_postgresql_down_and_up(start_server, redis, postgres):
    server = start_server(env={"REDIS_URL": redis.url, "DATABASE_URL": postgres.new_database()})
    assert health(server) == {"status": "ok", "database": "ok", "redis": "ok"}
    redis.stop()
    assert health(server) == {"status": "down", "database": "ok", "redis": "down"}
    redis.start()
    postgres.stop()
    try:
        assert health(server) == {"status": "down", "database": "down", "redis": "ok"}
    finally:
        postgres.start()
    wait_until(lambda: health(server)["status"] == "ok")


def test_killed_workers_are_replaced_and_all_stop_together(start_server, redis):
    server = start_server("--workers", 2, env={"REDIS_URL": redis.url})
    for pid in server.worker_ids:
        os.kill(pid, signal.SIGKILL)
    wait_until(lambda: len(server.worker_ids) == 4)
    assert health(server)["status"] == "ok"
    assert server.stop() == 0
    assert not Program.is_ready(server)


def test_workers_do_not_outlive_a_killed_supervisor(start_server, redis):
    server = start_server("--workers", 2, env={"REDIS_URL": redis.url})
    server.process.kill()
    wait_until(lambda: not Program.is_ready(server), "the port to close")


def test_a_missing_redis_is_reported_at_start(start_server, redis):
    server = start_server(env={"REDIS_URL": redis.url})
    redis.stop()
    assert "Redis does not answer" in server.cli("serve", "--port", 0).stderr


def test_a_server_moves_from_sqlite_to_postgresql_as_documented(server, postgres):
    server.run(records.add_account, "gm")
    server.stop()
    dump = ["dumpdata", "--exclude", "contenttypes", "--exclude", "auth", "--output", "all.json"]
    assert server.cli("manage", *dump).returncode == 0
    server.env["DATABASE_URL"] = postgres.new_database()
    assert server.cli("manage", "migrate").returncode == 0
    assert server.cli("manage", "loaddata", "all.json").returncode == 0
    server.start().run(records.add_account, "later")
    assert server.run(records.account_names) == ["gm", "later"]
