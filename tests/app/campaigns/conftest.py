import pytest

from vtt.campaigns.signals import campaign_changed


@pytest.fixture
def announced():
    """The ids of the campaigns that were said to have changed."""
    heard = []

    def listen(campaign_id, **kwargs):
        heard.append(campaign_id)

    campaign_changed.connect(listen)
    yield heard
    campaign_changed.disconnect(listen)


@pytest.fixture
def seat_held():
    """The seat from which a client acts in a campaign, if any."""

    def ask(client, campaign):
        response = client.get(f"/c/{campaign.code}/me/")
        return response.context["seat"] if response.status_code == 200 else None

    return ask


@pytest.fixture
def upload(settings, campaign):
    file = settings.MEDIA_ROOT / campaign.media_folder / "portraits" / "mara.webp"
    file.parent.mkdir(parents=True)
    file.touch()
    return file
