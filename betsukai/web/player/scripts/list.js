// The list of puzzles, in sections.

import { byId, html, icon } from "./dom.js";
import { tr } from "./language.js";
import { savedProgress } from "./store.js";

export function showList({ sections, puzzles }) {
  let end = 0;
  const shown = sections.map(([name, about, count]) => {
    const cards = puzzles.slice(end, (end += count)).map(card);
    const solved = cards.filter((element) => element.classList.contains("solved")).length;
    const tally = html("small", {}, tr("{solved} of {count} solved", { solved, count }));
    return html(
      "section",
      {},
      html("h2", {}, name, tally),
      html("p", {}, about),
      html("div", { class: "cards" }, cards),
    );
  });
  byId("list").replaceChildren(byId("list").firstElementChild, ...shown);
}

function card(puzzle) {
  const { state = "" } = savedProgress(puzzle);
  const isSolved = state === "solved";
  const said = { solved: tr("solved"), begun: tr("begun") }[state];
  const caption = (isSolved && puzzle.title) || puzzle.heading;
  return html(
    "a",
    {
      class: `card ${state}`,
      href: `#${puzzle.number}`,
      "aria-label": `${puzzle.number}, ${caption} ${said ?? ""}`,
    },
    html("b", {}, puzzle.number),
    icon(isSolved ? "solved" : puzzle.board),
    html("small", {}, caption),
  );
}
