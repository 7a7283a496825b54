import pytest

from combat.rules.systems import SYSTEMS
from vtt.armoury.seeding import seed_campaign


@pytest.fixture
def rules(system):
    return SYSTEMS[system]


@pytest.fixture
def stocked(campaign):
    seed_campaign(campaign, demo=False)
    return campaign
