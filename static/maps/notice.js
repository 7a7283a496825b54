// The one line over the map that says what needs doing, with a button that does it.
import { viewAs } from "./loader.js";
import { isGm, onChange, root, state } from "./state.js";
import { actions, takeUp, tool, tools } from "./toolbar.js";
import { placeEveryone, placing, unplaced } from "./tools/place.js";

const notice = document.getElementById("map-notice");
const [words, button] = notice.children;
let viewing = "";

function lookThrough(seat, name) {
  viewing = name;
  takeUp("move");
  viewAs(seat);
}

function wanted() {
  if (root.dataset.as) return [`You are seeing what ${viewing} sees.`, "Back to my view", () => lookThrough()];
  if (placing()) return [`Tap the map to place ${placing()}.`, "Cancel", () => takeUp("move")];
  if (isGm()) {
    const bare = tool() === tools.move && unplaced().length && ![...state.tokens.keys()].some((code) => state.combatants.has(code));
    return bare ? ["Nobody is on this map yet.", "Place everyone", placeEveryone] : [];
  }
  const blind = state.scene.fog === "sight" && !state.scene.shared_sight && root.dataset.role === "player";
  return blind && ![...state.mine].some((code) => state.tokens.has(code)) ? ["You will see more once the GM has placed your token."] : [];
}

function refresh() {
  const [text, label, act] = state.scene ? wanted() : [];
  [notice.hidden, words.textContent, button.hidden, button.textContent] = [!text, text, !label, label];
  actions.notice = act;
}

onChange(["token", "combatant", "mine"], refresh);
root.addEventListener("controls", refresh);

document.addEventListener("click", ({ target }) => {
  const choice = target.closest("[data-view-as]");
  if (choice) lookThrough(choice.dataset.viewAs, choice.textContent);
});
