// The kinds of rule. No genre is named here: a puzzle brings its rules as data.
//
// Each takes a rule and a position, and gives a list of moves. A move has `keeps`, pairs of a slot
// and the options that it may still take, as bits; with none, the rule is broken. It may have
// `facts`, which gives more fields for its sentence, and `reads`, where it looked at less than all.

import { range } from "./dom.js";
import { cellsNumbered, counted, listed } from "./words.js";

export const OFF = 1;
export const ON = 2;
export const bitsOf = (options) =>
  range(32 - Math.clz32(options)).filter((n) => (options >> n) & 1);
const union = (sets) => sets.reduce((all, set) => all | set, 0);
const MOST_TO_FIT = 40;

function tally({ slots, fields }, position, option = ON) {
  const { network, placed } = position;
  const [one, several] = [false, true].map((plural) => network.valuesOf(option, plural)[0]);
  const held = slots.filter((slot) => placed[slot] === option).length;
  return {
    held: counted(held, one.replace(/^an? /, ""), several),
    open: counted(position.openIn(slots).length, `open ${fields.noun}`),
  };
}

// Parameters: the ways to fill the slots, one after another.
function table(rule, position) {
  const { slots, parameters } = rule;
  const supported = slots.map(() => 0);
  for (let at = 0; at < parameters.length; at += slots.length) {
    if (slots.every((slot, n) => position.options[slot] & parameters[at + n]))
      slots.forEach((_, n) => (supported[n] |= parameters[at + n]));
  }
  const keeps = supported[0] ? slots.map((slot, n) => [slot, supported[n]]) : undefined;
  return [{ keeps, facts: () => tally(rule, position) }];
}

// Parameters: an option, the least and most that take it, and whether the last slot must first.
function count(rule, position) {
  const { slots } = rule;
  const [option, least, most, waits] = rule.parameters;
  if (waits && position.placed[slots.at(-1)] !== option) return [];
  const sure = slots.filter((slot) => position.placed[slot] === option).length;
  const possible = position.openIn(slots).filter((slot) => position.options[slot] & option);
  const facts = () => tally(rule, position, option);
  if (sure > most) return [{ facts }];
  if (sure + possible.length < least) return [{ facts, blame: [] }];
  if (sure < most && sure + possible.length > least) return [];
  const keeps = possible.map((slot) => [slot, sure === most ? ~option : option]);
  return [{ keeps, facts, argues: option }];
}

// A player sees for themselves what a digit rules out, so `Position` does that without a move.
function different({ slots }, { network, placed }) {
  return bitsOf(union(slots.map((slot) => placed[slot]))).flatMap((bit) => {
    const blame = slots.filter((slot) => placed[slot] === 1 << bit);
    const cells = listed(blame.slice(0, 2).map((slot) => network.names[slot]));
    return blame.length > 1 ? [{ blame, facts: () => ({ cells, marks: network.marks[bit] }) }] : [];
  });
}

function single({ slots: [slot] }, { network, options }) {
  const left = options[slot];
  if (!left || left & (left - 1)) return [];
  return [
    { keeps: [[slot, left]], facts: () => ({ digit: network.marksIn(left) }), argues: ~left },
  ];
}

// Parameters: a strength, as in `solvers/network/sums.py`, then the combinations.
function sum({ slots, parameters: [strength, ...combinations] }, position) {
  const { options, placed } = position;
  const open = position.openIn(slots);
  const held = union(slots.map((slot) => placed[slot]));
  if (bitsOf(held).length + open.length < slots.length) return []; // a repeat
  const candidates = union(open.map((slot) => options[slot]));
  const ways = combinations
    .filter((each) => (each & held) === held)
    .map((each) => each & ~held)
    .filter((way) => !strength || (!(way & ~candidates) && open.every((s) => options[s] & way)));
  const digitsOf = (set) => bitsOf(set).map((bit) => bit + 1);
  const totalOf = (set = 0) => digitsOf(set).reduce((total, digit) => total + digit, 0);
  const facts = (digit) => () => {
    const rest = totalOf(combinations[0]) - totalOf(held);
    const needs = `needs ${rest}${held ? " more" : ""}${open.length > 1 ? ` in ${open.length} cells` : ""}`;
    const spelt = listed(
      ways.map((way) => digitsOf(way).join("+")),
      "or",
    );
    return {
      needs: rest > 0 && open.length ? needs : `already has ${totalOf(held)}`,
      ways: spelt,
      as_ways: open.length > 1 ? `: ${spelt}` : "",
      digit,
    };
  };
  if (!ways.length) return [{ facts: facts() }];
  const shows = strength ? open : [];
  if (strength < 2) return [{ keeps: open.map((s) => [s, union(ways)]), facts: facts(), shows }];
  return bitsOf(ways.reduce((all, way) => all & way)).flatMap((bit) => {
    const takers = open.filter((slot) => (options[slot] >> bit) & 1);
    return takers.length > 1
      ? []
      : [{ keeps: [[takers[0], 1 << bit]], facts: facts(bit + 1), shows }];
  });
}

// Parameters: how many marks, none touching; 1 to conclude inside the slots, 2 outside them; and
// whether two in a line clash too.
function apart({ slots, parameters: [total, where, byLines] }, position) {
  const { places } = position.network;
  const open = position.openIn(slots);
  const needed = total - slots.filter((slot) => position.placed[slot] === ON).length;
  if (needed <= 0 || open.length > MOST_TO_FIT) return [];
  const clash = (slot, other) => {
    const [down, across] = [1, 2].map((n) => Math.abs(places[slot][n] - places[other][n]));
    return (down <= 1 && across <= 1) || Boolean(byLines && !(down && across));
  };
  const clearOf = (free, slot) => free.filter((other) => !clash(slot, other));
  // If they fit at all, they fit with the first cell or with one that clashes with it.
  const fit = (free, left) =>
    !left ||
    (free.length >= left &&
      free.some((slot) => clash(free[0], slot) && fit(clearOf(free, slot), left - 1)));
  const facts = () => ({ needed: `${needed}${needed < total ? " more" : ""}` });
  if (!fit(open, needed)) return [{ facts }];
  const keeps = position.openIn(where === 1 ? open : range(places.length)).flatMap((slot) => {
    const isInside = open.includes(slot);
    if (isInside !== (where === 1)) return [];
    if (!fit(clearOf(open, slot), needed - isInside)) return [[slot, OFF]];
    return isInside &&
      !fit(
        open.filter((other) => other !== slot),
        needed,
      )
      ? [[slot, ON]]
      : [];
  });
  return [{ keeps, facts }];
}

// Parameters: each block's length and option, in order. Two of one colour need a gap.
function line({ slots, parameters, fields }, { network, options, placed }) {
  const supported = slots.map(() => 0);
  const known = new Map();
  const takes = (at, option) => at < slots.length && options[slots[at]] & option;
  function fitsFrom(at, block) {
    if (at === slots.length) return block === parameters.length;
    const key = block * slots.length + at;
    if (known.has(key)) return known.get(key);
    const [length = 0, colour, , next] = parameters.slice(block, block + 4);
    const cells = range(length && length + (colour === next)).map((n) =>
      n < length ? colour : OFF,
    );
    const asGap = takes(at, OFF) && fitsFrom(at + 1, block);
    const asBlock =
      length &&
      cells.every((mark, n) => takes(at + n, mark)) &&
      fitsFrom(at + cells.length, block + 2);
    if (asGap) supported[at] |= OFF;
    if (asBlock) cells.forEach((mark, n) => (supported[at + n] |= mark));
    known.set(key, asGap || asBlock);
    return asGap || asBlock;
  }
  if (!fitsFrom(0, 0)) return [{ blame: [] }];
  const painted = slots.filter((slot) => placed[slot] > OFF).length;
  const isFinished = painted === parameters.reduce((all, n, at) => all + (at % 2 ? 0 : n), 0);
  const isUntouched = slots.every((slot) => options[slot] === network.everything);
  return [
    {
      keeps: slots.map((slot, at) => [slot, supported[at]]),
      says: isFinished ? fields.if_finished : isUntouched ? fields.if_untouched : undefined,
      subject: (some) => cellsNumbered(some.map((slot) => slots.indexOf(slot) + 1)),
    },
  ];
}

// Each run of joined lines, with its `lines` and its loose `ends`.
function pathsIn(slots, { network, placed }) {
  const linesAt = new Map();
  for (const slot of slots.filter((each) => placed[each] === ON))
    for (const node of network.ends[slot]) linesAt.set(node, [...(linesAt.get(node) ?? []), slot]);
  const paths = [];
  for (const start of linesAt.keys()) {
    const [nodes, lines, ends] = [new Set([start]), new Set(), []];
    for (const node of nodes) {
      if (linesAt.get(node).length === 1) ends.push(node);
      for (const slot of linesAt.get(node)) {
        lines.add(slot);
        for (const next of network.ends[slot]) nodes.add(next);
      }
    }
    for (const node of nodes) linesAt.delete(node);
    paths.push({ lines: [...lines], ends });
  }
  return paths;
}

// Parameter: 0 to judge a loop that is closed, or 1 to keep one from closing too soon.
function loop({ slots, fields, parameters: [isEarly] }, position) {
  const { network } = position;
  const paths = pathsIn(slots, position);
  const leftOut = (lines) => {
    if (paths[1]) return "other lines";
    const clue = network.unmetBy(lines)?.fields.cell;
    return clue && fields.noun ? `the ${fields.noun} at ${clue}` : clue;
  };
  if (!isEarly) {
    if (!paths.length && !position.openIn(slots).length)
      return [{ facts: () => ({ fault: "there is no room left for a loop" }) }];
    const closed = paths.find(({ ends }) => !ends.length);
    const left = closed && leftOut(closed.lines);
    const fault = paths[1]
      ? "there must be just one loop, and this one leaves out other lines"
      : `the loop is closed, and doesn't suit ${left}`;
    return left ? [{ blame: closed.lines, facts: () => ({ fault }) }] : [];
  }
  return paths.flatMap(({ lines, ends }) => {
    const gap = ends.length === 2 ? network.between(...ends) : undefined;
    const left = gap !== undefined && !position.placed[gap] && leftOut([...lines, gap]);
    return left ? [{ keeps: [[gap, OFF]], reads: lines, facts: () => ({ left_out: left }) }] : [];
  });
}

export const KINDS = { table, count, different, single, sum, apart, line, loop };
