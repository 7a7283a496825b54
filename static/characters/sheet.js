// The sheet's editors, which stand in for a section until they are saved or cancelled.
const openers = new WeakMap();

function returnFocus(editor) {
  openers.get(editor)?.focus();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const opener = target.closest('[hx-target^="#editor-"]');
  if (opener) openers.set(document.querySelector(opener.getAttribute("hx-target")), opener);
  const cancelled = target.closest("[data-cancel]")?.closest(".editor");
  if (!cancelled) return;
  cancelled.replaceChildren();
  returnFocus(cancelled);
});

document.addEventListener("htmx:after:settle", ({ target: editor }) => {
  if (!editor.matches?.(".editor")) return;
  if (!editor.childElementCount) return returnFocus(editor);
  const field = editor.querySelector("[aria-invalid]") ?? editor.querySelector("input:not([type=hidden]), textarea");
  field.focus();
  editor.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
});

addEventListener("beforeunload", (event) => {
  if ([...document.querySelectorAll(".editor [name]")].some(isChanged)) event.preventDefault();
});

function isChanged(control) {
  if (control.matches("[type=radio], [type=checkbox]")) return control.checked !== control.defaultChecked;
  if (control.matches("select")) return control.selectedIndex !== Math.max(0, [...control.options].findIndex((option) => option.defaultSelected));
  return "defaultValue" in control && control.value !== control.defaultValue;
}

// Sending only what was touched leaves alone whatever another GM has changed meanwhile.
document.addEventListener("formdata", ({ target: form, formData }) => {
  if (!form.matches("[data-changes-only]")) return;
  const touched = new Set([...form.elements].filter(isChanged).map((control) => control.name));
  for (const name of [...formData.keys()]) if (!touched.has(name)) formData.delete(name);
}, { capture: true });
