// Putting the server's HTML on the page without disturbing what the reader is doing.

export function parse(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}

// Whether a <details> is open is the reader's business.
htmx.config.morphIgnore.push("open");

export function morph(element, html) {
  htmx.swap({ text: html.trim(), target: element, swap: "outerMorph settle:0ms", sourceElement: element });
}

export function create(html) {
  return document.adoptNode(parse(html).firstElementChild);
}

export function childById(parent, id) {
  return parent.querySelector(`:scope > [id="${id}"]`);
}

/** Leave exactly these children, in this order, moving as few as possible. */
export function arrange(parent, ids) {
  const wanted = new Set(ids);
  for (const child of [...parent.children]) if (!wanted.has(child.id)) child.remove();
  ids.forEach((id, index) => {
    const there = parent.children[index] ?? null;
    if (there?.id !== id) parent.insertBefore(childById(parent, id), there);
  });
}
