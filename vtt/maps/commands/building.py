"""Walls, doors and lights."""

from typing import Literal

import shapely

from combat.rules.refusal import Refusal
from vtt.maps.board import Board
from vtt.maps.cast import cast_of
from vtt.maps.commands.editing import OnScene, check_count, check_not_paused, map_command, replanned
from vtt.maps.features import Ends, Light, Point, Wall
from vtt.maps.limits import MOST_LIGHTS, MOST_WALLS
from vtt.maps.sight import doors_in, sight_of
from vtt.table.acts import Act

# How many cells from a token's edge a door may be, for its player to open it.
DOOR_REACH = 1.5


class Build(OnScene):
    """A wall replaces one with the same ends, and a light one in the same place."""

    walls: tuple[Wall, ...] = ()
    lights: tuple[Light, ...] = ()
    remove_walls: frozenset[Ends] = frozenset()
    remove_lights: frozenset[Point] = frozenset()


class Door(OnScene):
    ends: Ends
    state: Literal["closed", "open", "locked"]


@map_command("build", Build, explores=False)
def build(act: Act, board: Board, wish: Build) -> Board:
    if wish.walls or wish.remove_walls:
        walls = {w.ends: w for w in board.plan.walls.pieces if w.ends not in wish.remove_walls}
        for wall in wish.walls:
            start, end = wall.ends[:2], wall.ends[2:]
            if start != end:
                walls.pop(end + start, None)
                walls[wall.ends] = wall
        check_count(len(walls), MOST_WALLS, "walls and doors")
        board = replanned(board, walls=tuple(walls.values()))
    if wish.lights or wish.remove_lights:
        kept = (light for light in board.plan.lights if light[:2] not in wish.remove_lights)
        lights = {light[:2]: light for light in (*kept, *wish.lights)}
        check_count(len(lights), MOST_LIGHTS, "lights")
        board = replanned(board, lights=tuple(lights.values()))
    return board


@map_command("door", Door, gm_only=False, explores=False)
def door(act: Act, board: Board, wish: Door) -> Board:
    check_not_paused(act.table, act.viewer)
    walls, cast = board.plan.walls, cast_of(act.table)
    doors = walls.doors if act.viewer.is_gm else doors_in(sight_of(board, cast, act.viewer), walls)
    found = next((each for each in doors if each.ends == wish.ends), None)
    if found is None:
        raise Refusal("no_door", "There is no door there.")
    if not act.viewer.is_gm:
        if wish.state == "locked":
            raise Refusal("forbidden", "Only a GM can lock a door.")
        if not any(_reaches(board, code, found) for code in cast.run_by(act.viewer)):
            raise Refusal("too_far", "Move next to the door first.")
        if found.state == "locked":
            raise Refusal("locked", "The door is locked.")
    changed = found._replace(state=wish.state)
    return replanned(board, walls=tuple(changed if w is found else w for w in walls.pieces))


def _reaches(board: Board, code: str, door: Wall) -> bool:
    piece = board.pieces.get(code)
    if piece is None:
        return False
    gap = shapely.LineString([door.ends[:2], door.ends[2:]]).distance(
        shapely.Point(piece.x, piece.y)
    )
    return bool(gap <= (piece.size / 2 + DOOR_REACH) * board.plan.settings.cell)
