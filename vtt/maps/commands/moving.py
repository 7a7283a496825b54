"""Dropping tokens, and taking a drop back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import shapely
from pydantic import Field

from combat.rules.given import Given
from combat.rules.refusal import Refusal
from vtt.maps.board import Board, Piece
from vtt.maps.cast import cast_of
from vtt.maps.commands.editing import OnScene, check_runs, map_command, on_the_map, with_moved
from vtt.maps.exploration import exploring
from vtt.maps.features import Code, Drop, Point
from vtt.maps.limits import DROPS_REMEMBERED, MOST_TOKENS
from vtt.table.acts import Act

LONGEST_TRACK = 40
# A walking token looks about once in so many cells, but no more than so many times in one drop.
CELLS_A_GLANCE = 2
MOST_GLANCES = 6


class Step(Given):
    to: Point
    via: Annotated[tuple[Point, ...], Field(max_length=LONGEST_TRACK)] = ()


class Move(OnScene):
    tokens: Annotated[dict[Code, Step], Field(min_length=1, max_length=MOST_TOKENS)]


@map_command("move", Move, gm_only=False)
def move(act: Act, board: Board, wish: Move) -> Board:
    check_runs(act.table, act.viewer, board, wish.tokens)
    number = 1 + max((p.trail[-1].number for p in board.pieces.values() if p.trail), default=0)
    moved = []
    for code, step in wish.tokens.items():
        piece, (x, y) = board.pieces[code], on_the_map(board, step.to)
        way = _way(act, board, piece, [on_the_map(board, point) for point in step.via], (x, y))
        trail = (*piece.trail, Drop(number, act.viewer.code, piece.x, piece.y, way))
        moved.append(replace(piece, x=x, y=y, trail=trail[-DROPS_REMEMBERED:]))
    if not act.viewer.is_gm:
        for piece in moved:
            board = _explored_on_the_way(act, board, piece, MOST_GLANCES // len(moved))
    return with_moved(board, moved)


@map_command("undo", OnScene, gm_only=False)
def undo(act: Act, board: Board, wish: OnScene) -> Board:
    """A GM takes back the latest drop by anyone; a player, their own."""
    viewer = act.viewer
    latest = {
        code: piece.trail[-1]
        for code, piece in board.pieces.items()
        if piece.trail and (viewer.is_gm or piece.trail[-1].seat == viewer.code)
    }
    if not latest:
        raise Refusal("nothing_to_undo", "There is no move to take back.")
    number = max(drop.number for drop in latest.values())
    drops = {code: drop for code, drop in latest.items() if drop.number == number}
    check_runs(act.table, viewer, board, drops)
    moved = []
    for code, drop in drops.items():
        piece = board.pieces[code]
        _way(act, board, piece, drop.via[::-1], (drop.x, drop.y))
        moved.append(replace(piece, x=drop.x, y=drop.y, trail=piece.trail[:-1]))
    return with_moved(board, moved)


def _way(
    act: Act, board: Board, piece: Piece, via: Sequence[Point], end: Point
) -> tuple[Point, ...]:
    way = () if act.viewer.is_gm else board.plan.walls.way((piece.x, piece.y), via, end)
    if way is None:
        raise Refusal("blocked", f"Something is in {piece.name}’s way.")
    return way


def _explored_on_the_way(act: Act, board: Board, piece: Piece, most_glances: int) -> Board:
    start = piece.trail[-1]
    path = shapely.LineString([(start.x, start.y), *start.via, (piece.x, piece.y)])
    glances = min(int(path.length / board.plan.settings.cell / CELLS_A_GLANCE), most_glances)
    for glance in range(1, glances + 1):
        place = path.interpolate(glance / (glances + 1), normalized=True)
        midway = {**board.pieces, piece.code: replace(piece, x=place.x, y=place.y)}
        board = exploring(replace(board, pieces=midway), cast_of(act.table))
    return board
