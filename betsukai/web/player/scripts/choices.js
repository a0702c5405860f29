// Rules that need some way to be left: through an automaton, to place a shape, or to pair things.

import { range } from "./dom.js";
import { OFF, ON } from "./options.js";
import { fromTo, listed, phrase } from "./words.js";

// Parameters: the most open slots with which it concludes; the count of states; each one's position
// and first move; and the moves, each a state and some options. It must go from state 0 to the last.
export function automaton({ slots, parameters: [mostOpen, count, ...table] }, position) {
  const reached = new Set([0]);
  const moves = [];
  for (let from = 0; from < count - 1; from++) {
    const [n, first, , end] = table.slice(2 * from, 2 * from + 4);
    for (let at = first; at < end && reached.has(from); at += 2) {
      if (!(position.options[slots[n]] & table[at + 1])) continue;
      reached.add(table[at]);
      moves.push([n, from, table[at], table[at + 1]]);
    }
  }
  if (!reached.has(count - 1)) return [{}];
  if (position.openIn(slots).length > mostOpen) return [];
  const finishing = new Set([count - 1]);
  const keeps = slots.map((slot) => [slot, 0]);
  for (const [n, from, to, options] of moves.reverse()) {
    if (!finishing.has(to)) continue;
    finishing.add(from);
    keeps[n][1] |= options & position.options[slots[n]];
  }
  return [{ keeps }];
}

// Parameters: 0 to conclude once one shape is left, 1 to conclude what all share, or 2 to see that
// cells are covered; how many cells; and the shapes. Each has its counts of ONs, OFFs and cells,
// the positions of those slots, and the cells.
export function placement({ slots, parameters: [how, cells, ...numbers] }, position) {
  const { options, network } = position;
  const shapes = [];
  for (let at = 0; at < numbers.length;) {
    const [ons, offs, count] = numbers.slice(at, (at += 3));
    const marks = numbers
      .slice(at, (at += ons + offs))
      .map((n, k) => [slots[n], k < ons ? ON : OFF]);
    const covered = numbers.slice(at, (at += count));
    if (marks.every(([slot, option]) => options[slot] & option))
      shapes.push([new Map(marks), covered]);
  }
  if (how === 2) {
    const covered = new Set(shapes.flatMap(([, each]) => each));
    const bare = range(cells).find((cell) => !covered.has(cell));
    return bare === undefined
      ? []
      : [{ blame: [], facts: () => ({ cell: network.cellName(bare) }) }];
  }
  if (!shapes.length) return [{}];
  if (how === 0 && shapes.length > 1) return [];
  const isShared = ([slot, option]) => shapes.every(([marks]) => marks.get(slot) === option);
  const facts = () =>
    commonPart(
      shapes.map(([, covered]) => covered),
      network,
    );
  return [{ keeps: [...shapes[0][0]].filter(isShared), facts }];
}

// The first and last of the cells that some shapes share, and the sides on which they all end alike.
function commonPart(shapes, network) {
  const common = shapes[0].filter((cell) => shapes.every((cells) => cells.includes(cell)));
  const corners = new Set([common[0], common.at(-1)].map((cell) => network.cellName(cell)));
  const [row, column] = [
    (cell) => Math.floor(cell / network.width),
    (cell) => cell % network.width,
  ];
  const sides = [
    [phrase("up"), row, 0],
    [phrase("down"), row, -1],
    [phrase("left"), column, 0],
    [phrase("right"), column, -1],
  ];
  const ways = sides
    .filter(([, line, end]) => new Set(shapes.map((cells) => line(cells.at(end)))).size === 1)
    .map(([way]) => way);
  const ends = ways.length
    ? phrase(", and goes no further {ways}", { ways: listed(ways, "or") })
    : "";
  return { cells: [...corners].reduce(fromTo), ends };
}

// Parameters: 0 if owners seek slots that are not OFF, or 1 if slots that are ON seek owners; a
// number that is not used; how many seek; another; where each one's wishes start; and those.
export function matching({ slots, parameters, fields }, { placed, network }) {
  const [side, , count] = parameters;
  const partners = new Map();
  const serve = (seeker, seen) =>
    parameters.slice(parameters[4 + seeker], parameters[5 + seeker]).some((other) => {
      if (seen.has(other) || (side === 0 && placed[slots[other]] === OFF)) return false;
      seen.add(other);
      const isFree = !partners.has(other) || serve(partners.get(other), seen);
      return isFree && partners.set(other, seeker);
    });
  for (const seeker of range(count).filter((n) => side === 0 || placed[slots[n]] === ON)) {
    const seen = new Set();
    if (serve(seeker, seen)) continue;
    const crowd = [seeker, ...[...seen].map((other) => partners.get(other))].sort((a, b) => a - b);
    const names = listed(crowd.map((n) => (side ? network.names[slots[n]] : fields.names[n])));
    const blame = (side ? crowd : [...seen]).map((n) => slots[n]);
    return [{ blame, facts: () => ({ owners: names, cells: names }) }];
  }
  return [];
}
