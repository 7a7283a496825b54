// The table page. On a phone its parts are tabs.
import "./attention.js";
import "./log.js";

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
