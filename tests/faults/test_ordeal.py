import pytest

from tests.faults.faults import HEARTBEAT, faults_for
from tests.faults.ordeal import ordeal
from tests.faults.site import Site

pytestmark = pytest.mark.asyncio


async def survive_each_fault_once(site):
    tally = await ordeal(site, len(faults_for(site)), seed=1)
    assert tally.acknowledged["attack"]
    assert tally.reconnections


async def test_one_process_on_sqlite_loses_nothing(start_server):
    await survive_each_fault_once(Site.alone(start_server, HEARTBEAT))


async def test_two_processes_on_postgresql_and_redis_lose_nothing(start_server, redis, postgres):
    await survive_each_fault_once(Site.cluster(start_server, redis, postgres, HEARTBEAT))
