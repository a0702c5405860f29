// The list of puzzles, a section a level.

import { byId, html, icon } from "./dom.js";
import { savedProgress } from "./store.js";
import { capitalised } from "./words.js";

export function showList({ levels, puzzles }) {
  const sections = Object.entries(levels).flatMap(([level, about]) => {
    const cards = puzzles.filter((puzzle) => puzzle.level === level).map(card);
    if (!cards.length) return [];
    const solved = cards.filter((element) => element.classList.contains("solved")).length;
    const tally = html("small", {}, `${solved} of ${cards.length} solved`);
    const heading = html("h2", {}, capitalised(level), tally);
    return html(
      "section",
      {},
      heading,
      html("p", {}, about),
      html("div", { class: "cards" }, cards),
    );
  });
  byId("list").replaceChildren(byId("list").firstElementChild, ...sections);
}

function card(puzzle) {
  const { state = "" } = savedProgress(puzzle);
  const isSolved = state === "solved";
  const caption = (isSolved && puzzle.title) || puzzle.heading;
  return html(
    "a",
    {
      class: `card ${state}`,
      href: `#${puzzle.number}`,
      "aria-label": `${puzzle.number}, ${caption} ${state}`,
    },
    html("b", {}, puzzle.number),
    icon(isSolved ? "solved" : puzzle.board),
    html("small", {}, caption),
  );
}
