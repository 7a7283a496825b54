// A token in words: beside the pointer, and for screen readers.
import { toScreen } from "./camera.js";
import { container, px } from "./canvas.js";
import { attacker, distance } from "./fighting.js";
import { onChange, state } from "./state.js";
import { drawnAt, nameOf, radiusOf } from "./tokens.js";

const tip = document.getElementById("map-tip");
const voice = document.getElementById("map-voice");
const ROOM_ABOVE = 110;

const element = (tag, className, ...children) => {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
};

function facts(code) {
  const [combatant, from] = [state.combatants.get(code), attacker()];
  const away = from && from !== code && `${distance(from, code)} from ${nameOf(from)}`;
  return [combatant ? combatant.out : "Not in play", combatant?.health?.text, away].filter(Boolean);
}

const chipsOf = (code) => state.combatants.get(code)?.chips ?? [];

export function showTip(code) {
  tip.hidden = !code;
  if (!code) return;
  const chips = chipsOf(code).map(({ text, tone }) => element("span", `chip ${tone}`, text));
  tip.replaceChildren(element("b", "name", nameOf(code)), element("span", "muted", facts(code).join(" · ")));
  if (chips.length) tip.append(element("span", "row tight", ...chips));
  const [[x, y], reach] = [toScreen(drawnAt(code)), radiusOf(code) / px(1) + 8];
  const below = tip.classList.toggle("below", y - reach < ROOM_ABOVE);
  Object.assign(tip.style, { left: `${x}px`, top: `${below ? y + reach : y - reach}px` });
}

export function announce(code) {
  voice.textContent = [nameOf(code), ...facts(code), ...chipsOf(code).map(({ text }) => text)].join(", ");
}

// Pointing at someone in the list of combatants finds their token.
document.addEventListener("pointerover", ({ target }) => {
  const code = target.closest("[data-combatant]")?.dataset.combatant;
  if (state.scene && !container.contains(target)) showTip(drawnAt(code) && code);
});

for (const event of ["view", "pointerleave", "pointerdown"]) container.addEventListener(event, () => showTip(null));
onChange(["token"], () => showTip(null));
