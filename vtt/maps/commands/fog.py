"""Painting fog on and off, and taking a stroke back."""

from typing import Literal

import numpy as np
import shapely

from combat.rules.given import Given
from combat.rules.refusal import Refusal
from vtt.maps.board import Board
from vtt.maps.commands.editing import OnScene, map_command, replanned
from vtt.maps.exploration import pooling, with_explored
from vtt.maps.features import Length, Points
from vtt.maps.masks import Ground, Mask
from vtt.maps.models import Fog
from vtt.table.acts import Act

# A stroke can be taken back until the table has done this many other things.
ACTS_REMEMBERED = 1000


class Paint(OnScene):
    """The outline of an area, or with `radius` the path of a brush. With no points, everywhere."""

    reveal: bool
    points: Points | None = None
    radius: Length | None = None


class Choose(OnScene):
    fog: Literal["none", "painted", "sight"]


class Change(Given):
    """What a stroke did to one mask. Ground that is explored afterwards outlasts its undoing."""

    gained: str
    lost: str

    @classmethod
    def between(cls, before: Mask, after: Mask) -> "Change":
        return cls(gained=(after - before).text, lost=(before - after).text)

    def undone(self, mask: Mask) -> Mask:
        return (mask - mask.ground.read(self.gained)) | mask.ground.read(self.lost)


class Stroke(Given):
    """Kept in the stroke's event."""

    brought_fog: bool = False
    revealed: Change | None = None
    # By the code of a seat.
    explored: dict[str, Change] = {}


@map_command("paint", Paint)
def paint(act: Act, board: Board, wish: Paint) -> Board:
    """Under line of sight it is the players' memory that is painted, and painted fog is kept."""
    plan = board.plan
    area = _area(plan.ground, wish)

    def painted(mask: Mask) -> Mask:
        return mask | area if wish.reveal else mask - area

    if plan.settings.fog == Fog.SIGHT:
        seats = act.table.seats
        players = [id for id, seat in seats.items() if seat.plays and not seat.is_gm]
        memories = dict.fromkeys(players, plan.ground.nothing) | dict(board.explored)
        explored = {seat: painted(mask) for seat, mask in memories.items()}
        changes = {
            seats[seat].code: Change.between(mask, explored[seat])
            for seat, mask in memories.items()
            if seat in seats
        }
        act.data["stroke"] = Stroke(explored=changes).model_dump()
        return with_explored(board, explored)
    # The first stroke brings the fog: everywhere else if it reveals, only here if it covers.
    first = plan.settings.fog == Fog.NONE
    rest = plan.ground.nothing if wish.reveal else _everywhere(plan.ground)
    revealed = painted(rest if first else plan.revealed)
    stroke = Stroke(brought_fog=first, revealed=Change.between(plan.revealed, revealed))
    act.data["stroke"] = stroke.model_dump()
    return replanned(board, fog=Fog.PAINTED.value, revealed=revealed)


@map_command("unpaint", OnScene)
def unpaint(act: Act, board: Board, wish: OnScene) -> Board:
    try:
        stroke = _latest_stroke(act, wish.scene)
        revealed = stroke.revealed and stroke.revealed.undone(board.plan.revealed)
        explored = {
            id: stroke.explored[seat.code].undone(board.explored.get(id, board.plan.ground.nothing))
            for id, seat in act.table.seats.items()
            if seat.code in stroke.explored
        }
    except ValueError as error:
        raise Refusal("invalid", "The record of that stroke is damaged.") from error
    if revealed is None:
        return with_explored(board, explored)
    lifts = stroke.brought_fog and board.plan.settings.fog == Fog.PAINTED
    return replanned(
        board, revealed=revealed, fog=Fog.NONE.value if lifts else board.plan.settings.fog
    )


@map_command("fog", Choose)
def choose(act: Act, board: Board, wish: Choose) -> Board:
    return replanned(pooling(board, act.table), fog=wish.fog)


def _latest_stroke(act: Act, scene: str) -> Stroke:
    """Of those that have not been taken back."""
    recent = act.campaign.events.filter(
        sequence__gt=act.table.sequence - ACTS_REMEMBERED,
        kind__in=["map.paint", "map.unpaint"],
        data__scene=scene,
    )
    undone = 0
    for id, kind in recent.order_by("-sequence").values_list("pk", "kind"):
        undone += 1 if kind == "map.unpaint" else -1
        if undone < 0:
            return Stroke.model_validate(recent.get(pk=id).data.get("stroke"))
    raise Refusal("nothing_to_undo", "There is no stroke of fog to take back.")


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
