"""Slash commands: what a line of chat can do besides speak. Apps above may add their own."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple

from combat.rules.refusal import Refusal
from vtt.table.acts import Act
from vtt.table.state import Loader, Table
from vtt.table.viewer import Viewer

type Visibility = Literal["public", "gm", "blind"]
type Reply = Mapping[str, Any] | None


@dataclass(frozen=True, slots=True)
class Line:
    """What follows a command's name, and how it was sent."""

    rest: str
    # The code of the character that the sender speaks as. Check that they run it.
    character: str = ""
    visibility: Visibility = "public"
    # The GM has confirmed that a hidden character's name may be shown.
    unmask: bool = False


class Suggestion(NamedTuple):
    # Takes the place of the whole of `Line.rest`. End it with a space if more should follow.
    rest: str
    label: str
    hint: str = ""


type Handler = Callable[[Act, Line], Reply]
type Completer = Callable[[Table, Viewer, Line], Iterable[Suggestion]]


@dataclass(frozen=True, slots=True)
class Slash:
    name: str
    usage: str
    summary: str
    handle: Handler
    complete: Completer | None
    aliases: tuple[str, ...]
    gm_only: bool
    spectators: bool
    outdates: Collection[Loader] | None

    @property
    def synopsis(self) -> str:
        return f"/{self.name} {self.usage}".rstrip()

    def open_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm if self.gm_only else viewer.plays or self.spectators


SLASHES: dict[str, Slash] = {}


def slash[H: Handler](
    name: str,
    usage: str,
    summary: str,
    *,
    complete: Completer | None = None,
    aliases: tuple[str, ...] = (),
    gm_only: bool = False,
    spectators: bool = False,
    outdates: Collection[Loader] | None = (),
) -> Callable[[H], H]:
    """Register `handle(act, line)` as `/name`. The last three options are as for `command`."""

    def register(handle: H) -> H:
        entry = Slash(
            name, usage, summary, handle, complete, aliases, gm_only, spectators, outdates
        )
        SLASHES.update(dict.fromkeys((name, *aliases), entry))
        return handle

    return register


def offered_to(viewer: Viewer) -> list[Slash]:
    named = [entry for name, entry in sorted(SLASHES.items()) if name == entry.name]
    return [entry for entry in named if entry.open_to(viewer)]


def first_word(text: str) -> tuple[str, str]:
    """The first word, then the rest."""
    word, rest, *_ = *text.split(maxsplit=1), "", ""
    return word, rest


def look_up(name: str, viewer: Viewer) -> Slash:
    found = SLASHES.get(name.lower())
    if found is None:
        near = get_close_matches(name.lower(), [entry.name for entry in offered_to(viewer)], n=1)
        advice = f"Did you mean /{near[0]}?" if near else "/help lists them all."
        raise Refusal("unknown_command", f"There is no command /{name[:40]}. {advice}")
    if not found.open_to(viewer):
        who = "a GM" if found.gm_only else "players and GMs"
        raise Refusal("forbidden", f"Only {who} can use /{found.name}.")
    return found


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """For completers: the names that have a word starting with what was typed."""
    start = " " + typed.lstrip().casefold()
    return [name for name in dict.fromkeys(names) if start in f" {name.casefold()}"]
