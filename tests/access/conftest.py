from contextlib import contextmanager

import pytest
from django.db import transaction

from tests.access.world import build_world


@pytest.fixture
def system():
    """SIMPLE, since only it has ripostes and wounds by default."""
    return "simple"


@pytest.fixture
def world(db, system):
    return build_world(system)


@contextmanager
def undone_afterwards():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
