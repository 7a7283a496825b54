// Lists that are not live are read again after a command sent from them.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-reload] [data-command]");
  // Heard on the button itself, which a pane may have dropped by the time the answer comes.
  button?.addEventListener("command:done", () => location.reload(), { once: true });
});

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function showLocalTimes() {
  for (const time of document.querySelectorAll(".change time")) time.textContent = WHEN.format(new Date(time.dateTime));
}

showLocalTimes();
for (const event of ["pane:changed", "htmx:after:settle"]) document.addEventListener(event, showLocalTimes);
