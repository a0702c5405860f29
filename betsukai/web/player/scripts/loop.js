// The rule that the lines are one loop.

import { piecesOf } from "./lists.js";
import { OFF, ON } from "./options.js";
import { clueName, phrase } from "./words.js";

// Each run of joined lines, with its `lines` and its loose `ends`.
function pathsIn(slots, { network, placed }) {
  const linesAt = new Map();
  for (const slot of slots.filter((each) => placed[each] === ON))
    for (const node of network.ends[slot]) linesAt.set(node, [...(linesAt.get(node) ?? []), slot]);
  const nextTo = (node) => linesAt.get(node).flatMap((slot) => network.ends[slot]);
  return piecesOf(linesAt.keys(), nextTo).map((nodes) => ({
    lines: [...new Set(nodes.flatMap((node) => linesAt.get(node)))],
    ends: nodes.filter((node) => linesAt.get(node).length === 1),
  }));
}

// Parameter: 0 to judge a loop that is closed, or 1 to keep one from closing too soon.
export function loop({ slots, fields, parameters: [isEarly] }, position) {
  const { network } = position;
  const paths = pathsIn(slots, position);
  const leftOut = (lines) => {
    if (paths[1]) return phrase("other lines");
    const clue = network.unmetBy(lines)?.fields.cell;
    return clue && fields.noun ? clueName(fields.noun, clue) : clue;
  };
  if (!isEarly) {
    if (!paths.length && !position.openIn(slots).length)
      return [{ facts: () => ({ fault: phrase("there is no room left for a loop") }) }];
    const closed = paths.find(({ ends }) => !ends.length);
    const left = closed && leftOut(closed.lines);
    const fault = paths[1]
      ? phrase("there must be just one loop, and this one leaves out other lines")
      : phrase("the loop is closed, and doesn't suit {clue}", { clue: left });
    return left ? [{ blame: closed.lines, facts: () => ({ fault }) }] : [];
  }
  return paths.flatMap(({ lines, ends }) => {
    const gap = ends.length === 2 ? network.between(...ends) : undefined;
    const left = gap !== undefined && !position.placed[gap] && leftOut([...lines, gap]);
    return left ? [{ keeps: [[gap, OFF]], reads: lines, facts: () => ({ left_out: left }) }] : [];
  });
}
