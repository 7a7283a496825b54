from contextlib import ExitStack

import pytest

from tests.faults.site import Site
from tests.harness.server import Server
from tests.harness.services import Redis

pytest.register_assert_rewrite("tests.faults.audit", "tests.faults.ordeal", "tests.faults.scenes")


@pytest.fixture(scope="package")
def shared_cluster(tmp_path_factory, postgres):
    with ExitStack() as running:

        def start_server(**options):
            return running.enter_context(Server(tmp_path_factory.mktemp("cluster"), **options))

        redis = running.enter_context(Redis(tmp_path_factory.mktemp("redis")))
        yield Site.cluster(start_server, redis, postgres)


@pytest.fixture
def cluster(shared_cluster):
    """Two processes with no heartbeat to hide lost news. Leave them as you found them."""
    yield shared_cluster
    shared_cluster.assert_nothing_crashed()
