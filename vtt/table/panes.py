"""The live parts of a page. A pane is a function from the table to a list of fragments."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from vtt.table.fragments import Fragment
from vtt.table.state import Table
from vtt.table.viewer import Viewer

type Projection = Callable[..., Iterable[Fragment]]


@dataclass(frozen=True, slots=True)
class Pane:
    project: Projection
    personal: bool
    takes_subject: bool

    def seen_by(self, viewer: Viewer) -> Viewer:
        return viewer if self.personal else viewer.audience

    def fragments(self, table: Table, viewer: Viewer, subject: str) -> Iterable[Fragment]:
        if self.takes_subject:
            return self.project(table, self.seen_by(viewer), subject)
        return self.project(table, self.seen_by(viewer))


PANES: dict[str, Pane] = {}


def pane[P: Projection](
    name: str, *, personal: bool = False, subject: bool = False
) -> Callable[[P], P]:
    """Register `project(table, viewer)`, or with `subject`, `project(table, viewer, subject)`.

    It runs after every change, so it reads through `table.load`. Unless it is `personal` it runs
    once for GMs and once for everyone else. Any member can ask for any pane with any subject:
    the function decides what they get.
    """

    def register(project: P) -> P:
        PANES[name] = Pane(project, personal, subject)
        return project

    return register
