// A rule's sentence, made of the messages that the solver's narrator uses. The catalogue is gathered
// from the calls of `phrase`, so its first argument must be written out.

import { tr } from "./language.js";

export const phrase = tr;

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

// Of the templates for none, for one and for several, the one that suits.
export const byCount = (count, templates) => phrase(templates[Math.min(count, 2)], { count });

export const andMore = (count, hasSome) => (hasSome ? phrase("{count} more", { count }) : count);

export const fromTo = (first, last) => phrase("{first} to {last}", { first, last });

export const cellName = (row, column) => phrase("r{row}c{column}", { row, column });

// The row and column, from 0, of each cell that a text names in the page's language.
export function cellsNamedIn(text) {
  const pattern = cellName("\0", "\v")
    .replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")
    .replace("\0", "(?<row>\\d+)")
    .replace("\v", "(?<column>\\d+)");
  return [...text.matchAll(new RegExp(pattern, "g"))]
    .filter(({ groups }) => groups?.row && groups.column)
    .map(({ groups }) => [groups.row - 1, groups.column - 1]);
}

export const clueName = (clue, cell) => phrase("the {clue} at {cell}", { clue, cell });

export function listed(words, joint = "and") {
  if (words.length < 2) return words[0];
  const fields = { rest: words.slice(0, -1).join(phrase(", ")), last: words.at(-1) };
  return joint === "and" ? phrase("{rest} and {last}", fields) : phrase("{rest} or {last}", fields);
}

export function sentence(text) {
  return phrase("{words}.", { words: /^.\d/.test(text) ? text : capitalised(text) });
}

// Such as "r1c1 and r1c2 are 1 or 3". `subject` names some slots.
export function results(network, keeps, subject) {
  const groups = new Map();
  for (const [slot, keep] of keeps) {
    const key = String([keep, network.places[slot][0] === "cell"]);
    groups.set(key, [keep, [...(groups.get(key)?.[1] ?? []), slot]]);
  }
  return [...groups.values()]
    .sort(([first], [second]) => second - first)
    .map(([keep, slots]) => {
      const values = network.valuesOf(keep < 0 ? ~keep : keep, slots.length > 1, slots[0]);
      const fields = { places: subject(slots), marks: listed(values, "or") };
      if (keep < 0) return phrase("{places} can't be {marks}", fields);
      return slots.length > 1
        ? phrase("{places} are {marks}", fields)
        : phrase("{places} is {marks}", fields);
    })
    .join(phrase("; "));
}

// Such as "cells 1 to 4 and 7".
export function cellsNumbered(all) {
  const stretches = [];
  for (const number of all) {
    if (stretches.at(-1)?.at(-1) === number - 1) stretches.at(-1).push(number);
    else stretches.push([number]);
  }
  const numbers = listed(
    stretches.flatMap((run) => (run.length < 3 ? run : fromTo(run[0], run.at(-1)))),
  );
  return all.length > 1
    ? phrase("cells {numbers}", { numbers })
    : phrase("cell {numbers}", { numbers });
}
