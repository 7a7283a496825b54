// The keyboard, while the map has the focus.
import { keepInView, pan } from "./camera.js";
import { container } from "./canvas.js";
import { aim, inspect } from "./fighting.js";
import { times } from "./geometry.js";
import { mayMove, root, state } from "./state.js";
import { announce, showTip } from "./tip.js";
import { select, selected, standing } from "./tokens.js";
import { actions, takeUp, tool } from "./toolbar.js";
import { stepSelected } from "./tools/move.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN = -80;

let pointedAt = null;

function pointAtNext(way) {
  const codes = [...state.tokens.keys()];
  pointedAt = codes.at((codes.indexOf(pointedAt) + way) % codes.length);
  if (!pointedAt) return;
  if (mayMove(pointedAt)) select([pointedAt]);
  keepInView(standing(pointedAt));
  showTip(pointedAt);
  announce(pointedAt);
}

function enter() {
  if (tool().confirm) return tool().confirm();
  const code = state.tokens.has(pointedAt) ? pointedAt : [...selected][0];
  if (state.combatants.has(code)) (selected.has(code) ? inspect : aim)(code);
}

function escape() {
  select([]);
  if (!tool().finish?.()) takeUp("move");
}

function actionFor({ key, ctrlKey, metaKey, altKey, repeat }) {
  if (ctrlKey || metaKey) return key === "z" && actions.undo;
  if (altKey) return null;
  const direction = ARROWS[key];
  if (direction && tool().nudge) return () => tool().nudge(direction);
  if (direction) return () => (selected.size ? stepSelected(direction, repeat) : pan(times(direction, PAN)));
  const button = /^[a-z]$/.test(key) && root.querySelector(`[data-key="${key}"]:not([hidden])`);
  if (button) return () => takeUp(button.dataset.tool);
  return {
    n: () => pointAtNext(1),
    N: () => pointAtNext(-1),
    Enter: enter,
    Escape: escape,
    Delete: actions.remove,
    "+": actions.closer,
    "=": actions.closer,
    "-": actions.farther,
    0: actions.fit,
  }[key];
}

container.addEventListener("pointerdown", () => (pointedAt = null));
container.addEventListener("keydown", (event) => {
  const action = state.scene && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
