"""Storing the ground that players have been shown by sight."""

from collections.abc import Mapping
from dataclasses import replace

from vtt.maps.board import Board
from vtt.maps.cast import Cast, cast_of
from vtt.maps.masks import Mask
from vtt.maps.models import Exploration, Fog
from vtt.maps.sight import in_view
from vtt.table import rows
from vtt.table.state import Table


def is_being_explored(board: Board) -> bool:
    """Nothing is explored while a scene is being prepared."""
    return board.shown and board.plan.settings.fog == Fog.SIGHT


def unstored(board: Board, cast: Cast) -> Mapping[int, Mask]:
    """The explorations that would grow by what their players see now, as they would become."""

    def work_out() -> dict[int, Mask]:
        stored = {s: board.explored.get(s, board.plan.ground.nothing) for s in cast.parties}
        grown = {seat: mask | in_view(board, cast, seat) for seat, mask in stored.items()}
        return {seat: mask for seat, mask in grown.items() if mask != stored[seat]}

    return board.derived("unstored", cast, work_out) if is_being_explored(board) else {}


def exploring(board: Board, cast: Cast) -> Board:
    """Players remember what they see now."""
    board = with_explored(board, unstored(board, cast))
    # The question is asked again after every change, and the answer is now known.
    board.derived("unstored", cast, dict)
    return board


def pooling(board: Board, table: Table) -> Board:
    """Before sight may stop being shared, each player keeps all that the party showed them.

    Until then each memory is stored alone, so that a step writes only the walker's.
    """
    board = exploring(board, cast_of(table))
    if not (is_being_explored(board) and board.plan.settings.shared_sight):
        return board
    players = [player.seat_id for player in table.players if player.seat_id]
    pooled = board.plan.ground.union(board.explored.values())
    return with_explored(board, dict.fromkeys(players, pooled))


def with_explored(board: Board, explored: Mapping[int, Mask]) -> Board:
    """Store whichever of these players' explorations differ from the board's."""
    nothing = board.plan.ground.nothing
    changed = {s: mask for s, mask in explored.items() if mask != board.explored.get(s, nothing)}
    for seat, mask in changed.items():
        scene = board.plan.scene_id
        if not rows.try_update(Exploration, {"scene": scene, "seat": seat}, {"ground": mask.text}):
            Exploration.objects.create(scene_id=scene, seat_id=seat, ground=mask.text)
    return replace(board, explored={**board.explored, **changed}) if changed else board
