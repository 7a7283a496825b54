const shelf = document.getElementById("toasts");
const MOST_AT_ONCE = 3;

export function fadeLater(note) {
  const readingTime = 3000 + 50 * note.textContent.length;
  setTimeout(() => note.remove(), readingTime);
}

/** Show a passing message. `kind` is "info", "good", "warn" or "danger". */
export function toast(text, kind = "info") {
  const note = Object.assign(document.createElement("p"), { className: `toast ${kind}`, textContent: text });
  const others = [...shelf.children].filter((shown) => shown.textContent !== text);
  shelf.replaceChildren(...[...others, note].slice(-MOST_AT_ONCE));
  // Showing it afresh lifts it above any dialog that has opened since.
  shelf.togglePopover(false);
  shelf.togglePopover(true);
  fadeLater(note);
}
