// Rulers and areas: one's own, and everyone else's for as long as they hold them.
import { overlay, painter, px, redraw } from "./canvas.js";
import { along, bearing, between, gap, towards } from "./geometry.js";
import { cellsBetween, inUnits } from "./grid.js";
import { caption, circle, colour, edged, fill, trace } from "./palette.js";
import { onSignal, signal, state } from "./state.js";

// A cone is as wide at its end as it is long.
const HALF_CONE = Math.atan(0.5);
const REPEAT = 1000;
const FORGET = 2200;

const others = new Map();
let own = null;

const share = () => own && !own.private && signal("measure", { shape: own.shape, points: own.points });

/** Show `{shape, points, private}`, or with null, nothing. */
export function measure(now) {
  own = now;
  share();
  redraw(overlay);
}

export function covers({ shape, points: [from, to] }, point) {
  const slack = state.scene.cell / 100;
  if (shape === "line") {
    const share = along(point, from, to);
    return share >= 0 && share <= 1.001 && gap(point, between(from, to, share)) <= state.scene.cell / 2 + slack;
  }
  const inArc = Math.cos(bearing(from, point) - bearing(from, to)) >= Math.cos(HALF_CONE) - 1e-6;
  return gap(from, point) <= gap(from, to) + slack && (shape === "circle" || inArc);
}

export function drawRuler(context, points, tone, by) {
  trace(context, points);
  edged(context, tone, 2.5);
  let cells = 0;
  points.forEach((point, index) => {
    circle(context, point, px(4));
    fill(context, tone);
    cells += index && cellsBetween(points[index - 1], point);
    const last = index === points.length - 1;
    if (index) caption(context, inUnits(cells) + (last && by ? ` · ${by}` : ""), point, last ? tone : colour("muted"), last ? 34 : 20);
  });
}

function drawArea(context, { shape, points: [from, to], by }, tone) {
  const [length, angle] = [gap(from, to), bearing(from, to)];
  if (shape === "circle") {
    circle(context, from, length);
  } else if (shape === "cone") {
    trace(context, [from]);
    context.arc(...from, length, angle - HALF_CONE, angle + HALF_CONE);
    context.closePath();
  } else {
    const aside = (point, way) => towards(point, angle + (way * Math.PI) / 2, state.scene.cell / 2);
    trace(context, [aside(from, 1), aside(to, 1), aside(to, -1), aside(from, -1)], true);
  }
  fill(context, tone, 0.2);
  edged(context, tone, 2);
  caption(context, inUnits(length / state.scene.cell) + (by ? ` · ${by}` : ""), to, tone);
}

function draw(context, held, tone) {
  if (held.shape === "ruler") drawRuler(context, held.points, colour(tone), held.by);
  else drawArea(context, held, colour(tone));
}

painter(overlay, (context) => {
  for (const held of others.values()) draw(context, held, "info");
  if (own) draw(context, own, "accent");
}).name("measures").setAttr("others", others);

// No message ends a measure, for its timing could tell of something unseen. It just lapses.
setInterval(share, REPEAT);
onSignal("measure", (held) => {
  clearTimeout(others.get(held.seat)?.timer);
  const timer = setTimeout(() => others.delete(held.seat) && redraw(overlay), FORGET);
  others.set(held.seat, { ...held, timer });
  redraw(overlay);
});
