"""Each seat's own live controls: who they speak as, their macros, and rolls asked of them."""

from dataclasses import dataclass

from vtt.chat.calls import READS_CALLS, open_calls, waiting
from vtt.chat.macros import macros_of
from vtt.chat.models import RollMode
from vtt.chat.preferences import READS_PREFERENCES, preferences_of
from vtt.chat.speakers import Voice, voices_of
from vtt.table.fragments import Fragment
from vtt.table.panes import pane
from vtt.table.state import Table
from vtt.table.viewer import Viewer


@dataclass(frozen=True, slots=True)
class Choices:
    own_name: str
    voices: tuple[Voice, ...]
    mode: str
    modes = tuple(RollMode.choices)


@pane("chat_controls", personal=True, players_only=True)
def chat_controls(table: Table, viewer: Viewer) -> list[Fragment]:
    return table.load(_controls, viewer) if viewer.plays else []


def _controls(table: Table, viewer: Viewer) -> list[Fragment]:
    mode = preferences_of(table, viewer).roll_mode
    choices = Choices(viewer.name, voices_of(table, viewer), mode)
    macros = tuple(macros_of(table, viewer).items())
    return [
        *([Fragment("chat-macros", "chat/macros.html", macros)] if macros else []),
        Fragment("chat-choices", "chat/choices.html", choices),
    ]


@dataclass(frozen=True, slots=True)
class Prompt:
    call: str
    roll: str
    names: str
    character: str = ""
    visibility: str = "public"
    own_dice: bool = False


@pane("called_rolls", personal=True, players_only=True)
def called_rolls(table: Table, viewer: Viewer) -> list[Fragment]:
    return (
        table.load(_prompts).get("gm" if viewer.is_gm else viewer.code, []) if viewer.plays else []
    )


def _prompts(table: Table) -> dict[str, list[Fragment]]:
    """By seat code, and under "gm" the calls that GMs are waiting on."""
    prompts: dict[str, list[Fragment]] = {}
    for call in table.load(open_calls):
        roll, visibility = call.data["roll"], call.data["visibility"]
        own_dice = table.campaign.physical_dice and visibility != "blind"
        awaited = Prompt(call.code, roll, ", ".join(roller["name"] for roller in waiting(call)))
        prompts.setdefault("gm", []).append(
            Fragment(f"call-{call.code}", "chat/awaited_roll.html", awaited)
        )
        for roller in waiting(call):
            character = roller["character"]
            prompt = Prompt(call.code, roll, roller["name"], character, visibility, own_dice)
            prompts.setdefault(roller["seat"], []).append(
                Fragment(f"call-{call.code}{character}", "chat/called_roll.html", prompt)
            )
    return prompts


READS_PREFERENCES.append(_controls)
READS_CALLS.append(_prompts)
