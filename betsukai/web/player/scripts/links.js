// A pattern of candidates, such as a Sudoku's chain: its links in words, and drawn on the board.
//
// A link is two groups of candidates and whether it is strong. A candidate is a slot and a digit.

import { layer, path, svg } from "./dom.js";
import { distance } from "./points.js";
import { listed, phrase, sentence } from "./words.js";

const RING = 0.15; // in cells
const BOW = 0.09; // of a link's length, which keeps it off the candidates between its ends

// Of a strong link's ends at least one holds, and of a weak link's at most one.
export function linkInWords({ names }, [first, second, isStrong]) {
  const fact = (group, holds) => {
    const cells = [...new Set(group.map(([slot]) => names[slot]))];
    const marks = listed([...new Set(group.map(([, digit]) => digit))], "or");
    if (holds) return phrase("{places} is {marks}", { places: listed(cells, "or"), marks });
    return cells.length > 1
      ? phrase("{cells} are not {mark}", { cells: listed(cells), mark: marks })
      : phrase("{places} is not {marks}", { places: cells[0], marks });
  };
  const fields = { fact: fact(first, !isStrong), result: fact(second, isStrong) };
  return sentence(phrase("if {fact}, {result}", fields));
}

// With `isStepping`, all but the last link are faint.
export function drawPattern(board, { ringed = [], struck = [], links = [], isStepping }) {
  const pointOf = (candidate) => board.notePoint(...candidate);
  const ring = (kind) => (candidate) => {
    const [cx, cy] = pointOf(candidate);
    return svg("circle", { class: kind, cx, cy, r: RING });
  };
  const drawn = links.map(([first, second, isStrong], index) =>
    layer(
      isStepping && index < links.length - 1 ? "earlier" : "",
      [first, second].map((group) => path("group", `M${group.map(pointOf).join("L")}`)),
      path(isStrong ? "link strong" : "link weak", arc(first.map(pointOf), second.map(pointOf))),
      [...first, ...second].map(ring("ring")),
    ),
  );
  return [...drawn, ...ringed.map(ring("ring")), ...struck.map(ring("ring struck"))];
}

// Between the two points that are closest, from ring to ring.
function arc(starts, ends) {
  const pairs = starts.flatMap((from) => ends.map((to) => [from, to]));
  const [[[x, y], [toX, toY]]] = pairs.sort((one, other) => distance(...one) - distance(...other));
  const bend = [(x + toX) / 2 + BOW * (toY - y), (y + toY) / 2 - BOW * (toX - x)];
  const rim = (end) => {
    const share = Math.min(0.5, RING / distance(end, bend));
    return end.map((value, axis) => value + (bend[axis] - value) * share);
  };
  return `M${rim([x, y])}Q${bend} ${rim([toX, toY])}`;
}
