"""What every change to a board has in common."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from combat.rules.given import Given
from combat.rules.refusal import Refusal
from vtt.maps.board import Board, Piece, board_for, load_board
from vtt.maps.cast import cast_of
from vtt.maps.exploration import exploring
from vtt.maps.features import Code, Point
from vtt.maps.models import Token
from vtt.maps.plan import revised
from vtt.table import rows
from vtt.table.acts import Act
from vtt.table.commands import command
from vtt.table.state import Table
from vtt.table.viewer import Viewer


class OnScene(Given):
    scene: Code


type Edit[G] = Callable[[Act, Board, G], Board]


def map_command[G: OnScene](
    name: str, given: type[G], *, gm_only: bool = True, explores: bool = True
) -> Callable[[Edit[G]], Edit[G]]:
    """Register `edit(act, board, given)`, which stores its change and returns the new board.

    A change to the walls alters everyone's sight, which is too slow to work out while the table
    is locked. Without `explores`, that is left to the panes, and `map.explore` stores it.
    """

    def register(edit: Edit[G]) -> Edit[G]:
        @command(f"map.{name}", gm_only=gm_only, outdates=())
        def handle(act: Act, fields: Mapping[str, Any]) -> None:
            wish = given.model_validate(fields)
            act.data = wish.model_dump(mode="json")
            cast = cast_of(act.table)
            before = exploring(board_of(act.table, act.viewer, wish.scene), cast)
            edited = edit(act, before, wish)
            after: Board | None = exploring(edited, cast) if explores else edited
            act.table.remember(load_board, after, wish.scene)

        return edit

    return register


def board_of(table: Table, viewer: Viewer, code: str) -> Board:
    board = board_for(table, viewer, code)
    if board is None:
        raise Refusal("no_scene", "That map is no longer on the table.")
    return board


def replanned(board: Board, **changes: Any) -> Board:
    return replace(board, plan=revised(board.plan, **changes))


def with_moved(board: Board, moved: Sequence[Piece]) -> Board:
    for piece in moved:
        rows.update(Token, {"id": piece.id}, {"x": piece.x, "y": piece.y, "trail": piece.trail})
    return replace(board, pieces={**board.pieces, **{piece.code: piece for piece in moved}})


def on_the_map(board: Board, point: Point) -> Point:
    ground = board.plan.ground
    return min(max(point[0], 0), ground.width - 1), min(max(point[1], 0), ground.height - 1)


def check_not_paused(table: Table, viewer: Viewer) -> None:
    if table.campaign.paused and not viewer.is_gm:
        raise Refusal("paused", "The GM has paused the game.")


def check_runs(table: Table, viewer: Viewer, board: Board, codes: Collection[str]) -> None:
    """A player is told the same of a token that is hidden as of one that does not exist."""
    check_not_paused(table, viewer)
    if not viewer.is_gm and not cast_of(table).run_by(viewer).issuperset(codes):
        raise Refusal("forbidden", "You can move only your own tokens.")
    if not all(code in board.pieces for code in codes):
        raise Refusal("no_token", "That token is no longer on the map.")


def check_count(count: int, most: int, things: str) -> None:
    if count > most:
        raise Refusal("too_many", f"A scene holds at most {most:,} {things}.")
