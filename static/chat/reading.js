// The Log page: local times, the entry that was linked to, and cards that stay current.
import { morph } from "../table/morph.js";
import { messages } from "../table/socket.js";

const local = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[datetime]:not([data-local])")) {
    time.textContent = local.format(new Date(time.dateTime));
    time.dataset.local = "";
  }
}

showLocalTimes();
document.addEventListener("htmx:after:settle", showLocalTimes);
document.querySelector(".log-row[aria-current]")?.scrollIntoView({ block: "center" });

// Results follow the typing, so Enter has nothing to add; left alone it would start a download.
document.getElementById("log-search")?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});

messages.addEventListener("card", ({ detail: { card: id, html, fresh } }) => {
  const shown = document.getElementById(id);
  if (shown) morph(shown, html);
  else if (fresh) document.getElementById("log-news").hidden = false;
});
document.querySelector("#log-news a")?.addEventListener("click", ({ target }) => {
  target.search = new URLSearchParams(new FormData(document.getElementById("log-search")));
});
