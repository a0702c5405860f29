// The panel that speaks to the player: the rule, a clash, a question or a hint.

import { byId, html, icon } from "./dom.js";
import { tr } from "./language.js";
import { cellName } from "./words.js";

const DOUBLE_CLICK = 450; // in milliseconds

const watcher = new ResizeObserver(([{ target }]) => showWhetherMore(target));

export function say(kind, { heading, text = "", note } = {}, ...buttons) {
  const words = html(
    "section",
    {},
    heading ? html("h2", {}, heading) : [],
    html("p", {}, text),
    note ? html("small", {}, note) : [],
  );
  const more = html("button", { class: "more", "aria-label": tr("Read on") }, icon("down"));
  more.hidden = true;
  more.addEventListener("click", () => words.scrollBy(0, 0.7 * words.clientHeight));
  words.addEventListener("scroll", () => showWhetherMore(words));
  byId("message").className = kind;
  byId("message").replaceChildren(html("article", {}, words, more), html("div", {}, buttons));
  watcher.disconnect();
  watcher.observe(words);
}

// A phone shows no scroll bar, so words that don't fit fade out over an arrow.
function showWhetherMore(words) {
  const hasMore = words.scrollHeight - words.scrollTop - words.clientHeight > 4;
  words.classList.toggle("cut", hasMore);
  words.nextElementSibling.hidden = !hasMore;
}

// The second half of a double click must not press a button that the first has only just made.
export function button(name, action, { waits = true } = {}) {
  const element = html("button", waits ? { "aria-disabled": true } : {}, name);
  setTimeout(() => element.removeAttribute("aria-disabled"), DOUBLE_CLICK);
  element.addEventListener("click", ({ detail }) => {
    if (!detail || !element.hasAttribute("aria-disabled")) action();
  });
  return element;
}

export const aboutCell = (row, column) =>
  tr("{cell} is row {row}, column {column}.", { cell: cellName(row, column), row, column });
