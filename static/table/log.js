// The log pane: it follows new cards, reads back without limit, and holds a bounded number.
// It fires "card:new" on each card that arrives while the page is open.
import { childById, create, morph, parse } from "./morph.js";
import { messages, tableUrl, watch } from "./socket.js";

const log = document.getElementById("log");
const scroller = document.getElementById("log-scroller");
const earlier = document.getElementById("log-earlier");
const latest = document.getElementById("log-latest");

const PAGE = Number(log.dataset.page);
const FOLLOWING_CARDS = 150;
const MOST_CARDS = 400;

let following = true;
// The newest cards were dropped to make room for older ones that are being read.
let detached = false;
// Cards that a catch-up has announced, and that are not on the page yet.
let expected = new Set();
// Revisions that arrived while an earlier page, which may be out of date, was on its way.
let overtaking = null;

function add(html) {
  const card = log.appendChild(create(html));
  htmx.process(card);
  return card;
}

function keepPlace() {
  if (following) {
    while (log.childElementCount > FOLLOWING_CARDS) {
      log.firstElementChild.remove();
      earlier.hidden = false;
    }
    scroller.scrollTop = scroller.scrollHeight;
  }
  latest.hidden = following;
}

messages.addEventListener("log", ({ detail: { log: ids } }) => {
  // Anything older may have changed unseen, so only a run that matches the catch-up stays.
  const wanted = new Set(ids);
  for (const card of [...log.children]) if (!wanted.has(card.id)) card.remove();
  const kept = [...log.children];
  if (kept.some((card, index) => card.id !== ids[index])) log.replaceChildren();
  if (!log.childElementCount) following = true;
  expected = wanted;
  detached = false;
  earlier.hidden = ids.length < PAGE;
});

messages.addEventListener("card", ({ detail: { card: id, html, fresh } }) => {
  const shown = childById(log, id);
  const announced = expected.delete(id);
  if (fresh) {
    shown?.remove();
    detached ||= !following && log.childElementCount >= MOST_CARDS;
    if (!detached) add(html).dispatchEvent(new Event("card:new", { bubbles: true }));
  } else if (shown) {
    morph(shown, html);
  } else if (announced) {
    add(html);
  } else {
    overtaking?.set(id, html);
  }
});

messages.addEventListener("frame", keepPlace);

async function readBack() {
  const first = log.firstElementChild;
  if (overtaking || !first) return;
  overtaking = new Map();
  try {
    const response = await fetch(`${tableUrl}cards/before/${first.id}/`);
    const page = response.ok && [...parse(await response.text()).children];
    if (!page || first !== log.firstElementChild) return;
    const cards = page.filter(({ id }) => !childById(log, id))
      .map((card) => (overtaking.has(card.id) ? create(overtaking.get(card.id)) : card));
    const top = first.getBoundingClientRect().top;
    earlier.hidden = page.length < PAGE;
    log.prepend(...cards);
    cards.forEach((card) => htmx.process(card));
    scroller.scrollTop += first.getBoundingClientRect().top - top;
    while (log.childElementCount > MOST_CARDS) {
      log.lastElementChild.remove();
      detached = true;
    }
  } catch {
    // Offline: the banner says so, and the button is still there.
  } finally {
    overtaking = null;
  }
}

let lastTop = 0;
scroller.addEventListener("scroll", () => {
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  if (scrollHeight - scrollTop - clientHeight < 24) following = !detached;
  else if (scrollTop < lastTop) following = false;
  lastTop = scrollTop;
  latest.hidden = following;
  if (scrollTop < 200 && !following && !earlier.hidden) readBack();
}, { passive: true });

earlier.addEventListener("click", () => {
  following = false;
  readBack();
});

latest.addEventListener("click", () => {
  following = true;
  if (detached) watch();
  keepPlace();
});

new ResizeObserver(keepPlace).observe(scroller);
