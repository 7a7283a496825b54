"""Where tokens come to rest. The page's grid.js snaps a dropped token to the same places."""

from math import dist, floor, sqrt

from vtt.maps.features import Point
from vtt.maps.models import Grid
from vtt.maps.plan import Settings

# From one row of hexes to the next, in cells.
ROW = sqrt(3) / 2


def grid_of(settings: Settings) -> tuple[str, float, float, float]:
    return settings.grid, settings.cell, settings.grid_x, settings.grid_y


def rests_near(settings: Settings, point: Point, size: float) -> list[Point]:
    """The places on the map, within a cell of a point, for a token of this size. Nearest first."""
    x, y, cell = point[0] - settings.grid_x, point[1] - settings.grid_y, settings.cell
    if settings.grid == Grid.SQUARE:
        around = _squares(x, y, cell, size)
    elif settings.grid == Grid.HEX_ROWS:
        around = _hexes(x, y, cell)
    elif settings.grid == Grid.HEX_COLUMNS:
        around = [(across, down) for down, across in _hexes(y, x, cell)]
    else:
        return []
    rests = ((round(a + settings.grid_x, 2), round(b + settings.grid_y, 2)) for a, b in around)
    on_the_map = ((a, b) for a, b in rests if 0 <= a < settings.width and 0 <= b < settings.height)
    near = (rest for rest in on_the_map if dist(rest, point) <= cell)
    return sorted(near, key=lambda rest: dist(rest, point))


def _squares(x: float, y: float, cell: float, size: float) -> list[Point]:
    """A token of an even size stands on a corner, and a tiny one in a quarter of a cell."""
    step = cell / 2 if size <= 0.5 else cell
    inset = 0.5 if size <= 0.5 or floor(size + 0.5) % 2 else 0
    column, row = (floor(along / step - inset) + inset for along in (x, y))
    return [((column + i) * step, (row + j) * step) for i in (0, 1) for j in (0, 1)]


def _hexes(x: float, y: float, cell: float) -> list[Point]:
    row = y / cell / ROW
    q, r = floor(x / cell - row / 2), floor(row)
    return [((q + i + (r + j) / 2) * cell, (r + j) * ROW * cell) for i in (0, 1) for j in (0, 1)]
