// The table page. On a phone its parts are tabs.
import "./alerts.js";
import "./attention.js";
import "./log.js";
import { messages } from "./socket.js";

const table = document.querySelector(".table");
const tabs = [...table.querySelectorAll(".table-tabs button")];
const logTab = tabs.find((tab) => tab.dataset.tab === "log");

for (const tab of tabs) {
  tab.addEventListener("click", () => {
    table.dataset.tab = tab.dataset.tab;
    for (const other of tabs) other.ariaPressed = other === tab;
    tab.classList.remove("unread");
  });
}

document.addEventListener("card:new", () => logTab.classList.toggle("unread", table.dataset.tab !== "log"));

// While the log is on another tab, its newest exchange or roll also shows on the stage.
const echo = document.getElementById("echo");
const narrow = matchMedia("(width < 60rem)");

messages.addEventListener("frame", () => {
  const newest = document.getElementById("log").lastElementChild;
  const copy = narrow.matches && newest?.matches(":not(.plain, .divider)") && newest.cloneNode(true);
  for (const part of copy ? [copy, ...copy.querySelectorAll("[id]")] : []) part.removeAttribute("id");
  echo.replaceChildren(...(copy ? [copy] : []));
});
