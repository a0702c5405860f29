// The archive: the visitor's streak, and a calendar of the days so far.

import { byId, html, icon, range } from "../../player/scripts/dom.js";
import { book, tr } from "../../player/scripts/language.js";
import { countOn, dateInWords, lastDay, later, latestBy, nextAfter, today } from "./calendar.js";
import { openUntil, stateOn, streaks } from "./diary.js";
import { installButton } from "./installing.js";

const A_SUNDAY = "2023-01-01";

export const linkTo = (address, name, kind = "button") =>
  html("a", { class: kind, href: `#${address}` }, name);

export function answerLink(kind) {
  const day = latestBy(later(latestBy(today()) ?? today(), today() > lastDay ? 0 : -1));
  const name = day === later(today(), -1) ? tr("Yesterday's answer") : tr("Previous answer");
  return day ? [linkTo(`${day}/1/answer`, name, kind)] : [];
}

export const todayLink = (kind) =>
  linkTo("today", countOn(today()) ? tr("Today's puzzle") : tr("Latest puzzle"), kind);

// `notice` says why the visitor is here, if they asked for something else.
export function showArchive(notice = whatComes()) {
  const latest = latestBy(openUntil());
  const links = [latest ? todayLink("button main") : [], answerLink(), installButton()];
  byId("list").replaceChildren(
    byId("list").firstElementChild,
    notice ? html("p", { id: "notice", role: "status" }, notice) : "",
    html("div", { id: "ways" }, links.flat()),
    ...(latest ? [figures(), html("div", { id: "months" }, monthsUntil(latest).map(month))] : []),
  );
  byId("list").hidden = false;
  byId("play").hidden = true;
}

// Nothing, while today's puzzle is still to be solved.
export function whatComes() {
  const next = nextAfter(today());
  if (!next) return today() > lastDay ? tr("There is no new puzzle today.") : "";
  if (countOn(today()) && stateOn(today()) !== "solved") return "";
  const date = dateInWords(next);
  if (!latestBy(today())) return tr("The first puzzle comes on {date}.", { date });
  return next === later(today(), 1)
    ? tr("The next puzzle comes tomorrow.")
    : tr("The next puzzle comes on {date}.", { date });
}

function figures() {
  const { current, best, solved } = streaks();
  const figure = (count, name) => html("p", {}, html("b", {}, String(count)), " ", name);
  return html(
    "div",
    { id: "figures" },
    figure(current, tr("Streak")),
    figure(best, tr("Best streak")),
    figure(solved, tr("Solved")),
  );
}

// The first day of each, from the latest back.
function monthsUntil(latest) {
  const firstOf = (day) => `${day.slice(0, 8)}01`;
  const firsts = [firstOf(latest)];
  while (firsts.at(-1) > book.start) firsts.push(firstOf(later(firsts.at(-1), -1)));
  return firsts;
}

// Weeks run from Monday, as a site's levels do.
function month(first) {
  const until = openUntil();
  const days = range(31)
    .map((n) => later(first, n))
    .filter((day) => day.startsWith(first.slice(0, 8)));
  const names = range(7).map((n) => dateInWords(later(A_SUNDAY, n + 1), { weekday: "short" }));
  const cells = days.map((day) => dayCell(day, day <= until && countOn(day)));
  cells[0].style.gridColumn = new Date(first).getUTCDay() || 7;
  const heads = names.map((name) => html("small", {}, name));
  return html(
    "section",
    {},
    html("h2", {}, dateInWords(first, { month: "long", year: "numeric" })),
    html("div", { class: "month" }, heads, cells),
  );
}

function dayCell(day, isOpen) {
  const number = String(Number(day.slice(8)));
  if (!isOpen) return html("span", {}, number);
  const state = stateOn(day);
  const cell = linkTo(
    day,
    [number, ...(state === "solved" ? [icon("solved")] : [])],
    `card ${state}`,
  );
  const said = { solved: tr("solved"), begun: tr("begun") }[state];
  cell.ariaLabel = [dateInWords(day), said].filter(Boolean).join(", ");
  if (day === today()) cell.ariaCurrent = "date";
  return cell;
}
