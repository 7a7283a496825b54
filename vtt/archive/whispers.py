"""Keeping out of an archive what its exporter may not read at the table."""

from vtt.archive.layout import Record
from vtt.archive.part import Part
from vtt.campaigns.models import Seat
from vtt.chat.models import Preferences
from vtt.chat.slash import SLASHES, first_word
from vtt.chat.talk import whisper
from vtt.table.models import Entry, Event
from vtt.table.viewer import Viewer


class Discretion:
    def __init__(self, exporter: Seat) -> None:
        self._exporter = exporter
        entries = Entry.objects.filter(campaign=exporter.campaign_id)
        unread = entries.exclude(Viewer.of(exporter).readable)
        self._unread = set(unread.values_list("code", flat=True))

    def allowed(self, part: Part, record: Record) -> Record | None:
        """The record as the exporter may have it, if at all."""
        if part.model is Entry and record["code"] in self._unread:
            return None
        # The event holds no words, but it would say who whispered, and when.
        if part.model is Event and str(record["data"].get("entry")) in self._unread:
            return None
        if part.model is Preferences and record["seat"] != self._exporter.code:
            macros = record["macros"].items()
            return record | {"macros": {name: line for name, line in macros if not _whispers(line)}}
        return record


def _whispers(line: str) -> bool:
    slash = SLASHES.get(first_word(line)[0][1:].lower())
    return slash is not None and slash.handle is whisper
