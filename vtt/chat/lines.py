"""The "chat" command: one typed line, and what could complete it."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from pydantic import Field

from combat.rules.given import Given
from combat.rules.notation import HELP
from combat.rules.refusal import Refusal
from vtt.chat import talk
from vtt.chat.slash import (
    SLASHES,
    Line,
    Reply,
    Visibility,
    first_word,
    look_up,
    offered_to,
    slash,
)
from vtt.chat.typed import Code, Typed
from vtt.table.acts import Act
from vtt.table.commands import command
from vtt.table.state import Table
from vtt.table.viewer import Viewer

LONGEST_LINE = 4000
MOST_SUGGESTIONS = 20


class Chat(Given):
    text: Typed
    character: Code = Field(default="", alias="as")
    visibility: Visibility = "public"
    unmask: bool = False


@command("chat", spectators=True, outdates=())
def chat(act: Act, fields: Mapping[str, Any]) -> Reply:
    sent = Chat.model_validate(fields)
    if len(sent.text) > LONGEST_LINE:
        raise Refusal(
            "too_long",
            f"A message holds {LONGEST_LINE:,} characters, and this has {len(sent.text):,}.",
        )
    return carry_out(act, Line(sent.text, sent.character, sent.visibility, sent.unmask))


def carry_out(act: Act, line: Line) -> Reply:
    """Here `line.rest` is still the whole line."""
    text = line.rest
    if text.startswith("//") or not text.startswith("/"):
        return talk.say(act, replace(line, rest=text.removeprefix("/")))
    name, rest = first_word(text)
    found = look_up(name[1:], act.viewer)
    reply = found.handle(act, replace(line, rest=rest))
    act.table.forget(found.outdates)
    return reply


def completions(table: Table, viewer: Viewer, text: str, character: str) -> list[dict[str, str]]:
    """Each is a whole line to put in the place of `text`, with a label and a hint."""
    if not text.startswith("/"):
        return []
    name, space, rest = text[1:].partition(" ")
    if not space:
        return [
            {"text": f"/{entry.name} ", "label": entry.synopsis, "hint": entry.summary}
            for entry in offered_to(viewer)
            if entry.name.startswith(name.lower()) or name.lower() in entry.aliases
        ]
    found = SLASHES.get(name.lower())
    if not (found and found.complete and found.open_to(viewer)):
        return []
    suggestions = found.complete(table, viewer, Line(rest.lstrip(), character))
    return [
        {"text": f"/{name} {rest}", "label": label, "hint": hint}
        for rest, label, hint in islice(suggestions, MOST_SUGGESTIONS)
    ]


@slash("help", "", "List the commands and the dice notation.", aliases=("?",), spectators=True)
def show_help(act: Act, line: Line) -> Reply:
    commands = [(entry.synopsis, entry.summary) for entry in offered_to(act.viewer)]
    return {"help": {"commands": commands, "dice": HELP}}
