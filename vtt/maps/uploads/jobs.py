"""Taking an upload, and seeing it through to a scene in the background."""

import shutil
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from filelock import FileLock

from combat.rules.refusal import Refusal
from vtt.campaigns.codes import new_code, new_token
from vtt.campaigns.models import Campaign
from vtt.campaigns.storage import check_room, path_of
from vtt.hosting import background
from vtt.maps.limits import MOST_SCENES, MOST_UPLOADS_AT_ONCE
from vtt.maps.uploads.job import Job
from vtt.maps.uploads.tiling import cut_up
from vtt.table.acts import locked_act

FOLDER = "maps"
SECONDS = 1800

# The folders whose work this process has started.
_started: set[Path] = set()


def check_room_for_a_scene(campaign: Campaign) -> None:
    if campaign.scenes.count() >= MOST_SCENES:
        raise Refusal("too_many", f"A campaign holds at most {MOST_SCENES} scenes.")


def jobs_of(campaign: Campaign) -> list[Job]:
    """Those under way, and those that failed and have not been dismissed."""
    return [Job(order.parent) for order in sorted(path_of(campaign, FOLDER).glob("*/order.json"))]


def begin(campaign: Campaign, upload: "UploadedFile[Any]", order: dict[str, Any]) -> None:
    check_room_for_a_scene(campaign)
    check_room(campaign, upload.size or 0)
    if sum(job.unfinished for job in jobs_of(campaign)) >= MOST_UPLOADS_AT_ONCE:
        raise Refusal("too_many", f"{MOST_UPLOADS_AT_ONCE} maps are being prepared. Wait for one.")
    job = Job(path_of(campaign, f"{FOLDER}/{new_token()}"))
    try:
        job.folder.mkdir(parents=True)
        upload.seek(0)
        with job.upload.open("xb") as file:
            shutil.copyfileobj(upload, file)
        job.write("order", order)
    except OSError as error:
        job.discard()
        sentence = f"The server could not save the file: {error.strerror}."
        raise Refusal("unavailable", sentence) from error
    keep_going(campaign, job)


def resume_all() -> None:
    """For when the server starts."""
    for campaign in Campaign.objects.all():
        for job in jobs_of(campaign):
            keep_going(campaign, job)


def keep_going(campaign: Campaign, job: Job) -> None:
    """Start a job's work, or start it again after a restart. Starting it twice does no harm."""
    if job.unfinished and job.folder not in _started:
        _started.add(job.folder)
        background.start(prepare, campaign.pk, str(job.folder), seconds=SECONDS, failed=_gave_up)


def prepare(campaign_id: int, folder: str) -> None:
    job = Job(Path(folder))
    # One picture at a time on a machine, for each can take most of a gigabyte.
    with FileLock(Path(settings.DATA_DIR, "tiling.lock")):
        try:
            if job.unfinished:
                _make_scene(Campaign.objects.get(pk=campaign_id), job)
        except Refusal as refusal:
            job.fail(refusal.sentence)
        except OSError as error:
            job.fail(f"The server could not save the picture: {error.strerror}.")


def _make_scene(campaign: Campaign, job: Job) -> None:
    tiles = f"{FOLDER}/{job.folder.name}"
    if not campaign.scenes.filter(tiles=tiles).exists():
        fields = cut_up(job)
        check_room(campaign, -job.upload.stat().st_size)
        with locked_act(campaign.pk, None, "map.create", new_code()) as act:
            check_room_for_a_scene(campaign)
            act.data = {"scene": campaign.scenes.create(tiles=tiles, **fields).code}
    job.finish()


def _gave_up(campaign_id: int, folder: str) -> None:
    Job(Path(folder)).fail("The server could not prepare that map. It may be short of memory.")
