// The dice tray: taps build an expression, which can also be typed over.
import { sendLine } from "./sending.js";

const tray = document.getElementById("tray");
const dice = document.getElementById("tray-dice");
const faces = document.getElementById("tray-faces");
const BONUS = /\s*[+-]\s*\d+$/;

function addDie(sides) {
  const group = new RegExp(String.raw`(?<=^|\+)(\d*)d${sides}(?!\d)`);
  const bonus = dice.value.match(BONUS)?.[0] ?? "";
  const rest = dice.value.replace(BONUS, "");
  const more = group.test(rest)
    ? rest.replace(group, (_, count) => `${Number(count || 1) + 1}d${sides}`)
    : `${rest}${rest && "+"}1d${sides}`;
  dice.value = more + bonus;
}

function addBonus(change) {
  const bonus = Number(dice.value.match(BONUS)?.[0].replaceAll(" ", "") ?? 0) + change;
  dice.value = dice.value.replace(BONUS, "") + (bonus > 0 ? `+${bonus}` : bonus || "");
}

tray.addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.sides) addDie(dataset.sides);
  if (dataset.bonus) addBonus(Number(dataset.bonus));
});

tray.addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = faces?.value.trim() ? `/physical ${dice.value}: ${faces.value}` : `/roll ${dice.value}`;
  if (await sendLine(line) && faces) faces.value = "";
});

document.getElementById("tray-toggle").addEventListener("click", ({ currentTarget }) => {
  tray.hidden = !tray.hidden;
  currentTarget.ariaExpanded = !tray.hidden;
});
