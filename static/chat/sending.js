// Sends a line of chat, and says why if it is refused.
import { toast } from "../site/toast.js";
import { send } from "../table/socket.js";

const refusal = document.getElementById("chat-refusal");
const [reason, insist] = refusal.children;

// After a failed save nobody knows whether the line took, so trying again reuses its key.
const doubtful = new Map();

/** Resolves to whether the line was taken. `again` is what "Send it anyway" does. */
export async function sendLine(text, { unmask = false, again = () => sendLine(text, { unmask: true }) } = {}) {
  refusal.hidden = true;
  const fields = { text, as: document.getElementById("chat-voice")?.value ?? "", unmask };
  const answer = await send("chat", fields, doubtful.get(text));
  if (answer.refused === "unavailable") doubtful.set(text, answer.done);
  else if (answer.refused !== "offline") doubtful.delete(text);
  if (answer.refused) {
    reason.textContent = answer.error;
    insist.hidden = answer.refused !== "hidden_speaker";
    insist.onclick = again;
    refusal.hidden = false;
    return false;
  }
  if (answer.result.notice) toast(answer.result.notice);
  if (answer.result.help) document.getElementById("chat-help").click();
  if (answer.result.entry) document.querySelector("#log-latest:not([hidden])")?.click();
  return true;
}

export function addToRefusal(sentence) {
  reason.append(` ${sentence}`);
}

export function clearRefusal() {
  refusal.hidden = true;
}
