// A set's two views: the list of puzzles, and the one in play. The address's `#12` says which.

import { byId, html } from "./dom.js";
import { book, tr } from "./language.js";
import { showList } from "./list.js";
import { closePuzzle, openPuzzle } from "./play.js";

book.puzzles.forEach((puzzle, index) => {
  Object.assign(puzzle, { number: index + 1, rules: book.rules[puzzle.genre] });
});
const addressed = () => book.puzzles[Number(location.hash.slice(1)) - 1];

function route() {
  const [left, puzzle] = [closePuzzle(), addressed()];
  if (puzzle) return openPuzzle(puzzle, { onOpen: showNumber, onward });
  byId("list").hidden = false;
  byId("play").hidden = true;
  showList(book);
  if (left) document.querySelector(`.card[href="#${left.number}"]`).focus();
  return undefined;
}

function showNumber({ number, level, heading }) {
  byId("number").textContent = number;
  byId("level").textContent = level;
  byId("heading").textContent = heading;
  for (const [id, other] of Object.entries({ previous: number - 1, next: number + 1 })) {
    byId(id).hidden = book.puzzles.length === 1;
    if (book.puzzles[other - 1]) byId(id).href = `#${other}`;
    else byId(id).removeAttribute("href");
  }
}

function onward({ number }) {
  const [href, name] = book.puzzles[number]
    ? [`#${number + 1}`, tr("Next puzzle")]
    : ["#", tr("All puzzles")];
  return { buttons: [html("a", { class: "button", href }, name)] };
}

addEventListener("storage", () => addressed() || showList(book));
addEventListener("hashchange", route);
if (book.puzzles.length === 1 && !location.href.includes("#")) location.replace("#1");
else route();
