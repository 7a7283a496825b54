// The part of the canvas that no panel covers. Boxes are [left, top, right, bottom] on the canvas.
import { container, stage } from "./canvas.js";
import { root } from "./state.js";

const GAP = 4;

function covered() {
  const { left: x, top: y } = container.getBoundingClientRect();
  return [...root.querySelectorAll(".map-tools, .map-corner > .map-panel, .map-foot")]
    .map((panel) => panel.getBoundingClientRect())
    .filter(({ width, height }) => width && height)
    .map(({ left, top, right, bottom }) => [left - x - GAP, top - y - GAP, right - x + GAP, bottom - y + GAP]);
}

const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** What is left of a room to either side of a panel, above it and below it. */
function around(room, panel) {
  if (!overlap(room, panel)) return [room];
  return room.map((_, side) => room.with(side, panel[(side + 2) % 4]));
}

export const isCovered = (point) => covered().some((panel) => overlap([...point, ...point], panel));

/** Where something of this size shows largest, as its middle on the canvas and its scale. */
export function clearingFor([width, height]) {
  const fit = ([left, top, right, bottom]) => ({
    middle: [(left + right) / 2, (top + bottom) / 2],
    scale: Math.min((right - left) / width, (bottom - top) / height),
  });
  const whole = [GAP, GAP, stage.width() - GAP, stage.height() - GAP];
  const rooms = covered().reduce((left, panel) => left.flatMap((room) => around(room, panel)), [whole]);
  const best = rooms.map(fit).reduce((one, other) => (other.scale > one.scale ? other : one));
  // On a canvas that is nearly all panels, a covered map is more use than a speck.
  return best.scale > fit(whole).scale / 4 ? best : fit(whole);
}
