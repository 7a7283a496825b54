"""Painting fog on and off."""

from typing import Literal

import numpy as np
import shapely

from vtt.maps.board import Board
from vtt.maps.commands.editing import OnScene, map_command, replanned, with_explored
from vtt.maps.features import Length, Points
from vtt.maps.masks import Ground, Mask
from vtt.maps.models import Fog
from vtt.table.acts import Act


class Paint(OnScene):
    """The outline of an area, or with `radius` the path of a brush. With no points, everywhere."""

    reveal: bool
    points: Points | None = None
    radius: Length | None = None


class Choose(OnScene):
    fog: Literal["none", "painted", "sight"]


@map_command("paint", Paint)
def paint(act: Act, board: Board, wish: Paint) -> Board:
    """Under line of sight it is the players' memory that is painted, and painted fog is kept."""
    plan = board.plan
    area = _area(plan.ground, wish)

    def painted(mask: Mask) -> Mask:
        return mask | area if wish.reveal else mask - area

    if plan.settings.fog == Fog.SIGHT:
        players = [id for id, seat in act.table.seats.items() if seat.plays and not seat.is_gm]
        memories = dict.fromkeys(players, plan.ground.nothing) | dict(board.explored)
        return with_explored(board, {seat: painted(mask) for seat, mask in memories.items()})
    if plan.settings.fog == Fog.PAINTED:
        return replanned(board, revealed=painted(plan.revealed))
    # The first stroke brings the fog: everywhere else if it reveals, only here if it covers.
    rest = plan.ground.nothing if wish.reveal else _everywhere(plan.ground)
    return replanned(board, fog=Fog.PAINTED.value, revealed=painted(rest))


@map_command("fog", Choose)
def choose(act: Act, board: Board, wish: Choose) -> Board:
    return replanned(board, fog=wish.fog)


def _everywhere(ground: Ground) -> Mask:
    return Mask(ground, b"\xff" * len(ground.nothing.bits))


def _area(ground: Ground, wish: Paint) -> Mask:
    """A grain on the edge stays covered, or becomes so."""
    if wish.points is None:
        return _everywhere(ground)
    if wish.radius is None:
        return ground.within(np.array(wish.points), wholly=wish.reveal)
    stroke = shapely.LineString([wish.points[0], *wish.points]).buffer(wish.radius)
    area = ground.nothing
    for part in shapely.get_parts(stroke):
        inside = ground.within(shapely.get_coordinates(part.exterior), wholly=wish.reveal)
        for hole in part.interiors:
            inside -= ground.within(shapely.get_coordinates(hole), wholly=not wish.reveal)
        area |= inside
    return area
