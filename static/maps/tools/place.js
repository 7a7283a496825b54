// Putting tokens on the map: dragged from the tracker, or chosen and then tapped into place.
import { pointOf, toScene } from "../camera.js";
import { container, overlay, redraw } from "../canvas.js";
import { crosses, gap } from "../geometry.js";
import { snap, step } from "../grid.js";
import { circle, colour, edged, fill } from "../palette.js";
import { change, isGm, mayMove, state } from "../state.js";
import { showControls, takeUp, tools } from "../toolbar.js";

const COMBATANT = "text/x-combatant";
const AROUND = [[1, 0], [0, 1], [-1, 0], [0, -1]];

// Groups that wait for a tap each, as {name, codes}.
let waiting = [];
let pointer = null;

export const placing = () => waiting[0]?.name;
export const unplaced = () => [...state.combatants.values()].filter(({ code }) => !state.tokens.has(code));

/** The nearest free cells that can be walked to from a point, or failing that the point itself. */
function freeCells(point, count) {
  const { width, height, cell } = state.scene;
  const walls = [...state.walls, ...state.doors];
  const taken = (at) => [...state.tokens.values()].some((token) => gap(token.at, at) < (token.size * cell) / 2);
  const key = (at) => at.map(Math.round).join();
  const [edge, free] = [[snap(point)], []];
  const met = new Set(edge.map(key));
  while (edge.length && free.length < count) {
    const here = edge.sort((a, b) => gap(b, point) - gap(a, point)).pop();
    if (!taken(here)) free.push(here);
    for (const next of AROUND.map((direction) => step(here, direction))) {
      const onMap = next[0] > 0 && next[1] > 0 && next[0] < width && next[1] < height;
      if (!onMap || met.has(key(next)) || walls.some(({ a, b }) => crosses(here, next, a, b))) continue;
      met.add(key(next));
      edge.push(next);
    }
  }
  return Array.from({ length: count }, (_, index) => free[index] ?? snap(point));
}

function place(codes, point) {
  const cells = freeCells(point, codes.length);
  return change("place", { tokens: Object.fromEntries(codes.map((code, index) => [code, cells[index]])) });
}

function begin(groups) {
  takeUp("place");
  waiting = groups;
  showControls();
}

export function placeEveryone() {
  const sides = Map.groupBy(unplaced(), ({ side }) => side);
  begin([...sides].map(([name, members]) => ({ name, codes: members.map(({ code }) => code) })));
}

tools.place = {
  leave: () => ([waiting, pointer] = [[], null]),
  hover(point) {
    pointer = point;
    redraw(overlay);
  },
  tap(point) {
    const group = waiting.shift();
    if (group) place(group.codes, point);
    if (waiting.length) showControls();
    else takeUp("move");
  },
  draw(context) {
    if (!pointer) return;
    circle(context, snap(pointer), state.scene.cell * 0.44);
    fill(context, colour("accent"), 0.3);
    edged(context, colour("accent"), 2);
  },
};

document.addEventListener("click", ({ target }) => {
  const choice = target.closest("[data-place]");
  if (choice?.dataset.place) begin([{ name: choice.textContent, codes: [choice.dataset.place] }]);
  else if (choice) placeEveryone();
});

container.addEventListener("dragover", (event) => event.dataTransfer.types.includes(COMBATANT) && event.preventDefault());
container.addEventListener("drop", (event) => {
  event.preventDefault();
  const [code, point] = [event.dataTransfer.getData(COMBATANT), toScene(pointOf(event))];
  const token = state.tokens.get(code);
  if (token && mayMove(code)) change("move", { tokens: { [code]: { to: snap(point, token.size) } } });
  else if (code && isGm()) place([code], point);
});
