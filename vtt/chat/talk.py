"""Speech: in character and out of it, emotes and whispers."""

from dataclasses import dataclass, replace

from combat.rules.refusal import Refusal
from vtt.campaigns.models import Campaign
from vtt.chat.addressing import Address, addressed, suggest_names
from vtt.chat.slash import Line, Reply, slash
from vtt.chat.speakers import speaker_for
from vtt.table.acts import Act
from vtt.table.cards import card
from vtt.table.models import Entry
from vtt.table.viewer import EVERYONE, readers


def say(act: Act, line: Line) -> Reply:
    return _post(act, line, emote=False)


@slash("me", "ACTION", "Describe what you do.", aliases=("em", "emote"), spectators=True)
def emote(act: Act, line: Line) -> Reply:
    return _post(act, line, emote=True)


@slash("ooc", "MESSAGE", "Speak as yourself, out of character.", spectators=True)
def out_of_character(act: Act, line: Line) -> Reply:
    return say(act, replace(line, character=""))


@slash(
    "w",
    "NAME MESSAGE",
    "Whisper to a player, a character or gm. Put commas between several.",
    complete=suggest_names,
    aliases=("whisper",),
    spectators=True,
)
def whisper(act: Act, line: Line) -> Reply:
    to, words = addressed(act.table, line.rest)
    return _post(act, replace(line, rest=words), emote=False, to=to)


def _post(act: Act, line: Line, *, emote: bool, to: Address | None = None) -> Reply:
    if not line.rest:
        raise Refusal("empty", "There is nothing to say. Type a message first.")
    if to is None and line.visibility != "public":
        to = Address.of_gms()
    speaker = speaker_for(act.table, act.viewer, line.character)
    if to is None or to.seats:
        speaker.check_may_be_named(unmask=line.unmask)
    data = speaker.signature | {"words": line.rest, "emote": emote, "to": to.name if to else ""}
    audience = readers(act.viewer.code, *to.seats, gms=to.gms) if to else EVERYONE
    entry = act.post("whisper" if to else "talk", data, readers=audience)
    act.data["entry"] = entry.code
    return {"entry": entry.code}


@dataclass(frozen=True, slots=True)
class Speech:
    name: str
    player: str
    in_character: bool
    emote: bool
    to: str
    words: str

    @property
    def text(self) -> str:
        if self.to:
            return f"{self.name} whispers to {self.to}: {self.words}"
        return f"{self.name}{' ' if self.emote else ': '}{self.words}"


@card("talk", "chat/cards/talk.html")
@card("whisper", "chat/cards/talk.html")
def speech(entry: Entry, campaign: Campaign, for_gm: bool) -> Speech:
    data = entry.data
    return Speech(
        name=data["name"],
        player=data.get("player", ""),
        in_character="character" in data,
        emote=data["emote"],
        to=data["to"],
        words=data["words"],
    )
