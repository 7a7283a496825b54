// Keeps the ticks in the share and show dialogs true to what saving them would do.
const EVERYONE = "everyone";

document.addEventListener("change", ({ target: box }) => {
  if (!box.form?.matches("[data-choosing]")) return;
  const column = (name) => [...box.form.querySelectorAll(`[name="${name}"]`)];
  const ticked = (name, value) => column(name).some((other) => other.checked && other.value === value);

  // "Everyone" and names exclude each other.
  function tick(name, value) {
    for (const other of column(name)) {
      if (other.value === value) other.checked = true;
      else if (value === EVERYONE || other.value === EVERYONE) other.checked = false;
    }
  }

  if (box.checked) tick(box.name, box.value);
  // Whoever edits also reads.
  if (ticked("read[]", EVERYONE)) return;
  for (const editor of column("edit[]").filter((other) => other.checked)) {
    if (box.name === "read[]" && (!box.checked || editor.value === EVERYONE)) {
      editor.checked = ticked("read[]", editor.value);
    } else {
      tick("read[]", editor.value);
    }
  }
});
