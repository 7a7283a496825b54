// Names under tokens. They keep one size at any zoom, and one with no room is left out.
import { viewBox } from "./camera.js";
import { overlay, painter, px } from "./canvas.js";
import { FACE, VOID, colour, fill, pinned } from "./palette.js";
import { state } from "./state.js";
import { drawnAt, nameOf, radiusOf, selected } from "./tokens.js";

// In screen pixels.
const HEIGHT = 17;
const SMALLEST_TOKEN = 36;
const MOST_NAMES = 60;
const LONGEST = 24;

const overlap = (a, b) => Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.down + b.down;
const hasTurn = (code) => Boolean(state.combatants.get(code)?.has_turn);
const rank = (code) => 2 * hasTurn(code) + selected.has(code);

function discsInView() {
  const [[left, top], [right, bottom]] = viewBox();
  return [...state.tokens.keys()].flatMap((code) => {
    const [[x, y], radius] = [drawnAt(code), radiusOf(code)];
    const shows = 2 * radius >= px(SMALLEST_TOKEN) && x > left && x < right && y > top && y < bottom;
    return shows ? [{ code, x, y, radius, across: radius * 0.7, down: radius * 0.7 }] : [];
  });
}

painter(overlay, (context) => {
  const discs = discsInView().sort((a, b) => rank(b.code) - rank(a.code));
  const taken = [...discs];
  Object.assign(context, { font: `600 11px ${FACE}`, textAlign: "center", textBaseline: "middle" });
  for (const { code, x, y, radius } of discs.slice(0, MOST_NAMES)) {
    const letters = [...(nameOf(code) ?? "")];
    const name = letters.length > LONGEST ? `${letters.slice(0, LONGEST).join("")}…` : letters.join("");
    const width = context.measureText(name).width + 10;
    const drop = radius * 0.92 + px(HEIGHT / 2);
    const places = [y + drop, y - drop].map((middle) => ({ x, y: middle, across: px(width / 2), down: px(HEIGHT / 2) }));
    const place = places.find((each) => !taken.some((other) => overlap(each, other)));
    if (!place) continue;
    taken.push(place);
    pinned(context, [x, place.y], () => {
      context.beginPath();
      context.roundRect(-width / 2, -HEIGHT / 2, width, HEIGHT, HEIGHT / 2);
      fill(context, VOID, 0.8);
      context.fillStyle = colour(hasTurn(code) ? "accent" : "text");
      context.fillText(name, 0, 0.5);
    });
  }
});
