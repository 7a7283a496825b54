"""Faults that need a particular moment, a long wait, or a check of their own."""

import asyncio
import re
from contextlib import ExitStack, suppress
from pathlib import Path

import psycopg
import pytest
from redis import Redis
from websockets import InvalidHandshake, connect

from tests.faults.audit import assert_equal_fresh_loads
from tests.faults.faults import full_disk, stalled
from tests.faults.scenes import BULK, PROMPTLY, all_read, online_on, put_to_the_defender, say
from tests.faults.site import Site
from tests.harness.processes import wait_until
from tests.harness.table_client import TableClient
from tests.harness.tables import seed_table

pytestmark = pytest.mark.asyncio

MEGABYTE = 1024 * 1024


def database_of(site):
    return psycopg.connect(site.servers[0].env["DATABASE_URL"])


async def test_a_roll_after_20_silent_seconds_arrives_on_the_same_socket(cluster):
    """Meanwhile Redis and PostgreSQL hang up on idle clients, as hosted ones do."""
    table = cluster.run(seed_table, "vitality")
    async with cluster.pages(table) as pages:
        await asyncio.sleep(1)
        with Redis.from_url(cluster.redis.url) as redis, database_of(cluster) as database:
            redis.client_kill_filter(_type="normal")
            database.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid != pg_backend_pid()"
            )
        await asyncio.sleep(20)
        await say(pages[0], "/roll 2d7 at last")
        await all_read(pages, "at last")
        assert [page.connections for page in pages] == [1, 1, 1]


async def test_news_flows_again_after_redis_restarts(cluster):
    table = cluster.run(seed_table, "vitality")
    async with cluster.pages(table) as pages:
        gm, player, _ = pages
        cluster.redis.kill()
        try:
            await say(gm, "Into the void")
        finally:
            cluster.redis.start()
        # A subscriber notices the return within a second or so.
        await asyncio.sleep(2)
        await say(player, "Back again")
        await all_read(pages, "Back again")
        await all_read(pages, "Into the void")
        assert [page.connections for page in pages] == [1, 1, 1]


async def test_a_table_in_one_process_spares_redis_until_another_opens_it(
    start_server, redis, postgres
):
    heartbeat, lines = 3, 20
    site = Site.cluster(start_server, redis, postgres, heartbeat)
    table = site.run(seed_table, "vitality")
    async with site.pages(table, table.gm) as (gm,):
        await asyncio.sleep(heartbeat + 0.5)
        with Redis.from_url(redis.url) as admin:
            admin.config_resetstat()
            for n in range(lines):
                await say(gm, f"Alone {n}.")
            assert admin.info("commandstats").get("cmdstat_publish", {}).get("calls", 0) < lines / 2
        async with TableClient(site.servers[1], table.path, table.players[0].session) as player:
            # Too many in a row for heartbeats to have carried them.
            async with asyncio.timeout(PROMPTLY):
                for n in range(lines):
                    await say(gm, f"Together {n}.")
                    await all_read([player], f"Together {n}.")


async def test_a_burst_whose_last_broadcast_is_lost_is_whole_after_a_heartbeat(
    start_server, redis, postgres
):
    site = Site.cluster(start_server, redis, postgres, heartbeat=2)
    table = site.run(seed_table, "vitality")
    async with site.pages(table) as pages:
        gm = pages[0]
        await asyncio.gather(*[say(gm, f"Line {n}.") for n in range(499)])
        with Redis.from_url(redis.url) as admin:
            admin.acl_setuser("default", enabled=True, commands=["-publish"])
        await say(gm, "The last line.")
        await all_read(pages, "The last line.")
        await assert_equal_fresh_loads(pages)
        assert [page.connections for page in pages] == [1, 1, 1]
    assert "not told of a change" in gm.server.log


async def test_a_socket_is_refused_quietly_while_postgresql_is_away(cluster):
    table, server = cluster.run(seed_table, "vitality"), cluster.servers[0]
    cluster.postgres.stop()
    try:
        with pytest.raises(InvalidHandshake):
            await connect(
                f"ws://127.0.0.1:{server.port}{table.path}socket",
                additional_headers={"Cookie": f"riposte_session={table.gm.session}"},
                open_timeout=None,
                proxy=None,
            )
        wait_until(lambda: "Refused a socket, as the database is not answering" in server.log)
    finally:
        cluster.postgres.start()


async def test_a_command_outlives_a_socket_that_closed_while_the_database_was_busy(cluster):
    """Daphne cancels whatever still serves a socket ten seconds after it has closed."""
    table = cluster.run(seed_table, "vitality", players=1)
    (leaver,) = table.players
    async with cluster.pages(table, table.gm) as (gm,):
        with database_of(cluster) as database:
            async with TableClient(gm.server, table.path, leaver.session) as player:
                await gm.until(lambda: leaver.name in online_on(gm), PROMPTLY)
                database.execute("SELECT * FROM table_log FOR UPDATE")
                with suppress(TimeoutError):
                    await asyncio.wait_for(say(player, "Goodbye"), 0.5)
            await asyncio.sleep(11.5)
        await all_read([gm], "Goodbye")
        await gm.until(lambda: online_on(gm) == ["Keeper"], PROMPTLY)


async def test_a_full_disk_refuses_commands_and_delays_the_timer_but_loses_neither(start_server):
    site = Site.alone(start_server)
    table = site.run(seed_table, "simple", defence_timer=1)
    async with site.pages(table) as pages:
        gm, player, _ = pages
        await put_to_the_defender(gm, table, player)
        with full_disk(gm.server):
            answer = await player.send("chat", {"text": "Is it full?"}, "once")
            assert "could not save" in answer["error"]
            await asyncio.sleep(1.5)
            assert 'data-state="pending"' in player.html("log")
        assert "result" in await player.send("chat", {"text": "Is it full?"}, "once")
        await player.until(lambda: 'data-state="pending"' not in player.html("log"), PROMPTLY)
        assert player.html("log").count("Is it full?") == 1
        await assert_equal_fresh_loads(pages)


def resident_bytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) * 1024


async def test_a_stalled_reader_is_dropped_before_it_costs_much_memory(start_server):
    site = Site.alone(start_server)
    table = site.run(seed_table, "vitality")
    async with site.pages(table, table.gm, *[table.players[0]] * 10) as (gm, *readers):
        before = resident_bytes(gm.server)
        with ExitStack() as stalls:
            for reader in readers:
                stalls.enter_context(stalled(reader))
            for n in range(600):
                await say(gm, f"{n}: {BULK}")
            await gm.until(lambda: online_on(gm) == ["Keeper"], PROMPTLY)
            # Together they were owed 144 MB.
            assert resident_bytes(gm.server) - before < 90 * MEGABYTE
        await all_read(readers, "599: ")
        assert all(reader.connections > 1 for reader in readers)
        assert gm.connections == 1
        await assert_equal_fresh_loads(readers[:1])
