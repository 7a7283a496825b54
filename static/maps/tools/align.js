// Lining the grid up with the one in a picture, by dragging over a few of its cells.
import { groundLayer, overlay, redraw } from "../canvas.js";
import { corners, gap, minus, plus } from "../geometry.js";
import { isHex } from "../grid.js";
import { colour, edged, trace } from "../palette.js";
import { showing } from "../scenery.js";
import { change, onChange, state } from "../state.js";
import { control, tool, tools } from "../toolbar.js";

const SMALLEST_CELL = 8;
const kind = document.getElementById("map-grid");
const help = document.getElementById("map-align-help");

let ends = null;

const modulo = (value, step) => ((value % step) + step) % step;
const countsSquares = () => state.scene.grid === "square";

/** Most maps are a whole number of cells, from the corner. A drag that nearly says so, means so. */
function tidied(cell, corner, cells) {
  const { width, height } = state.scene;
  const nearest = Math.round(width / cell);
  const fits = (size) => Math.abs(size - cell) * cells < cell * 0.08
    && Math.abs(height / size - Math.round(height / size)) < 0.01
    && corner.every((value) => Math.abs(value / size - Math.round(value / size)) < 0.08);
  return [0, 1, -1, 2, -2].map((more) => width / (nearest + more)).find(fits);
}

function shifted(cell, [x, y]) {
  // Hexes repeat every second row.
  const repeat = (stretched) => cell * (state.scene.grid === stretched ? Math.sqrt(3) : 1);
  return { grid: state.scene.grid, cell, grid_x: modulo(x, repeat("hex_columns")), grid_y: modulo(y, repeat("hex_rows")) };
}

function gridFrom(from, to) {
  const cells = Math.max(1, control("span").valueAsNumber || 1);
  const length = countsSquares() ? Math.max(...minus(to, from).map(Math.abs)) : gap(from, to);
  const cell = Math.max(SMALLEST_CELL, length / cells);
  const exact = countsSquares() && tidied(cell, from, cells);
  return exact ? shifted(exact, [0, 0]) : shifted(cell, from);
}

function show(now) {
  ends = now;
  showing.grid = tool() === tools.align ? { ...state.scene, ...(ends && gridFrom(...ends)) } : null;
  redraw(groundLayer, overlay);
}

const fromHere = () => [state.scene.grid_x, state.scene.grid_y];

tools.align = {
  enter: () => show(null),
  leave() {
    showing.grid = null;
    redraw(groundLayer);
  },
  drag: (from) => ({
    move: (to) => show([from, to]),
    drop: (to) => change("align", gridFrom(from, to)).then(() => show(null)),
    cancel: () => show(null),
  }),
  nudge: (direction) => change("align", shifted(state.scene.cell, plus(fromHere(), direction))),
  draw(context) {
    if (!ends) return;
    trace(context, countsSquares() ? corners(...ends) : ends, true);
    edged(context, colour("accent"), 2);
  },
};

kind?.addEventListener("change", () => change("align", { ...shifted(state.scene.cell, fromHere()), grid: kind.value }));

onChange([], () => {
  if (!kind) return;
  kind.value = state.scene.grid;
  help.textContent = isHex()
    ? "Drag from the middle of one hex to the middle of the one that many steps away in a line. Arrow keys nudge."
    : "Drag from a corner of the picture's grid across that many cells. Arrow keys nudge.";
  show(null);
});
