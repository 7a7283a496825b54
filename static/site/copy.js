// A button with data-copy="text" puts that text on the clipboard.
import { toast } from "./toast.js";

// The clipboard API is missing on plain HTTP, which is how a home network reaches the table.
// The older command works everywhere.
function copy(text, button) {
  const field = Object.assign(document.createElement("textarea"), {
    className: "visually-hidden",
    readOnly: true,
    value: text,
  });
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  if (copy(button.dataset.copy, button)) toast("Copied.", "good");
  else prompt("Copy this:", button.dataset.copy);
});
