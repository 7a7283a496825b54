// Who a seat speaks as, who sees its rolls, and its macros.
import { toast } from "../site/toast.js";
import { send } from "../table/socket.js";
import { recall, remember } from "./memory.js";
import { sendLine } from "./sending.js";

const controls = document.querySelector(".chat-controls");
const isPlayer = document.getElementById("composer").dataset.role === "player";

function restore() {
  const [voice, mode] = controls.querySelectorAll("select");
  const codes = [...voice.options].map(({ value }) => value);
  const usual = (isPlayer && codes[1]) || "";
  voice.value = codes.includes(recall("voice")) ? recall("voice") : usual;
  mode.value = mode.dataset.mode;
}

restore();
controls.addEventListener("pane:changed", restore);

controls.addEventListener("change", async ({ target: { id, value } }) => {
  if (id === "chat-voice") return remember("voice", value);
  const answer = await send("roll_mode", { mode: value });
  if (answer.refused) toast(answer.error, "danger");
  restore();
});

controls.addEventListener("click", ({ target, detail: clicks }) => {
  if (target.dataset.macro && clicks < 2) sendLine(`/m ${target.dataset.macro}`);
});
