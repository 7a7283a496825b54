// Handouts at the table. One that arrives takes no focus; one that is folded stays folded.
import { toast } from "../site/toast.js";
import { messages } from "../table/socket.js";

const shelf = document.querySelector(".handouts");
const stageTab = document.querySelector(".table-tabs [data-tab=stage]");
const foldedKey = (handout) => `folded:${handout.id}`;

for (const handout of shelf.children) handout.open = !sessionStorage.getItem(foldedKey(handout));

shelf.addEventListener("toggle", ({ target: handout }) => {
  if (handout.open) sessionStorage.removeItem(foldedKey(handout));
  else sessionStorage.setItem(foldedKey(handout), "yes");
}, { capture: true });

let justShown = null;
document.addEventListener("card:new", ({ target }) => (justShown = target.dataset.handout ?? justShown));

// By the end of its frame, the handout that a new card speaks of is on the page too.
messages.addEventListener("frame", () => {
  const handout = justShown && document.getElementById(justShown);
  justShown = null;
  if (!handout) return;
  handout.open = true;
  shelf.scrollTop = handout.offsetTop;
  if (shelf.checkVisibility()) return;
  stageTab.classList.add("unread");
  toast(`“${handout.querySelector(".name").textContent}” is on the stage.`);
});

// Withdrawing a page revises its cards, which is the cue to check an enlarged copy.
messages.addEventListener("card", async ({ detail: { fresh } }) => {
  const enlarged = !fresh && document.querySelector("[data-glance]");
  if (!enlarged || enlarged.ariaBusy) return;
  enlarged.ariaBusy = true;
  const response = await fetch(enlarged.dataset.glance, { method: "HEAD" }).catch(() => null);
  enlarged.ariaBusy = null;
  if (response?.status === 404) enlarged.closest("dialog")?.close();
});
