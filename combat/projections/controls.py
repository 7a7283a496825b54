"""The bar along the bottom: what a viewer can do now, with one click."""

from collections.abc import Iterator
from dataclasses import dataclass

from combat.actions.npcs import due_ripostes, next_npcs
from combat.actions.permits import out_of_turn
from combat.projections.wording import fields
from combat.rules import turns
from combat.rules.injury_chart import location_name
from combat.rules.state import Fighter
from combat.stage import Stage, stage_of
from vtt.characters.ownership import player_of
from vtt.table.fragments import Fragment
from vtt.table.panes import pane
from vtt.table.state import Table
from vtt.table.viewer import Viewer

MOST_NPC_REPEATS = 6


@dataclass(frozen=True, slots=True)
class Repeat:
    attacker: str
    what: str
    fields: str


@dataclass(frozen=True, slots=True)
class OwnControls:
    code: str
    name: str
    sheet_url: str
    hint: str
    has_turn: bool
    repeat: Repeat | None
    auto_defend: bool


@dataclass(frozen=True, slots=True)
class GMControls:
    table_url: str
    round: int
    paused: bool
    npcs_ready: int
    # These pick out the likeliest next click.
    npcs_next: bool
    round_spent: bool
    decided: bool
    pending: bool


@dataclass(frozen=True, slots=True)
class Turn:
    code: str
    name: str
    a_players: bool


@pane("controls", personal=True, players_only=True)
def controls(table: Table, viewer: Viewer) -> Iterator[Fragment]:
    stage = stage_of(table)
    if viewer.is_gm:
        yield from _gm_controls(table, stage)
        return
    own, paused = stage.run_by(viewer), table.campaign.paused
    if not own:
        yield Fragment("idle", "combat/controls.html#idle", viewer.plays)
    for fighter in own:
        profile = stage.profiles[fighter.id]
        hint = "Waiting for the GM to resume" if paused else _why_not(stage, fighter)
        view = OwnControls(
            fighter.id,
            fighter.name,
            profile.sheet_url,
            hint or "Choose a target to attack",
            stage.fight.turn == fighter.id and not paused,
            None if hint else _repeat(stage, viewer, fighter),
            profile.auto_defend,
        )
        yield Fragment(f"own-{fighter.id}", "combat/controls.html#own", view)


def _why_not(stage: Stage, fighter: Fighter) -> str:
    if not fighter.able:
        return (
            fighter.placed.stance if fighter.status == "active" else fighter.status
        ).capitalize()
    if stage.fight.attacks_left(fighter) == 0:
        return "No attacks left this round"
    if any(request.fields["attacker"] == fighter.id for request in stage.memory.requests):
        return "Waiting for the GM to approve your attack"
    return "Waiting for your turn" if out_of_turn(stage, fighter.id) else ""


def _repeat(stage: Stage, viewer: Viewer, fighter: Fighter) -> Repeat | None:
    """Never on someone who has fallen or given up: that takes a deliberate choice."""
    last = stage.memory.last_attacks.get(fighter.id)
    target = stage.fight.fighters.get(last["target"]) if last else None
    if not last or not target or not target.able or (target.placed.hidden and not viewer.is_gm):
        return None
    where = f", {location_name(last['location'])}" if "location" in last else ""
    what = f"{last['weapon']} at {target.name}{where}"
    return Repeat(fighter.name, what, fields(do="attack", attacker=fighter.id, **last))


def _gm_controls(table: Table, stage: Stage) -> Iterator[Fragment]:
    fight, gm = stage.fight, Viewer(is_gm=True)
    npcs = next_npcs(stage) if fight.round else []
    riposting = {npc.id for npc, _ in due_ripostes(stage)}
    present = fight.present
    shown = [fighter for fighter in present if not fighter.placed.hidden]
    view = GMControls(
        table_url=table.campaign.get_absolute_url(),
        round=fight.round,
        paused=table.campaign.paused,
        npcs_next=not fight.pending and (fight.turn is None or stage.is_gms(fight.turn)),
        npcs_ready=len(riposting | {npc.id for npc in npcs}),
        round_spent=not any(turns.may_yet_act(fight, f) or stage.open_offers(f) for f in shown),
        decided=len({fighter.placed.side for fighter in present if fighter.able}) < 2,
        pending=bool(fight.pending),
    )
    yield Fragment("gm-controls", "combat/controls.html#gm", view)
    yield Fragment("gm-undo", "combat/controls.html#undo", stage.memory.last_step)
    if fight.pending:
        yield Fragment("gm-answer-all", "combat/controls.html#answer_all")
    elif fight.turn:
        holder = fight.fighters[fight.turn]
        turn = Turn(
            holder.id, holder.name, bool(player_of(table, stage.profiles[holder.id].seat_id))
        )
        yield Fragment("gm-turn", "combat/controls.html#turn", turn)
    if repeats := tuple(filter(None, (_repeat(stage, gm, npc) for npc in npcs[:MOST_NPC_REPEATS]))):
        yield Fragment("gm-repeats", "combat/controls.html#repeats", repeats)
