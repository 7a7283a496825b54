// Keeps each [data-pane] equal to what the server projects, and fires "pane:changed" on it.
import { arrange, childById, create, morph } from "./morph.js";
import { messages } from "./socket.js";

const changed = new Set();

messages.addEventListener("pane", ({ detail: { pane: address, id, html, order } }) => {
  const pane = document.querySelector(`[data-pane="${address}"]`);
  if (!pane) return;
  changed.add(pane);
  if (order) return arrange(pane, order);
  const shown = childById(pane, id);
  if (shown) morph(shown, html);
  else htmx.process(pane.appendChild(create(html)));
});

messages.addEventListener("frame", () => {
  for (const pane of changed) pane.dispatchEvent(new Event("pane:changed", { bubbles: true }));
  changed.clear();
});
