// Rules for digits that make a target.

import { range } from "./dom.js";
import { bitsOf, union } from "./options.js";
import { andMore, listed, phrase } from "./words.js";

const MOST_TRIES = 60_000;
const MOST_SPELT = 6;
const digitsOf = (set) => bitsOf(set).map((bit) => bit + 1);
const added = (digits) => digits.reduce((total, digit) => total + digit, 0);
const multiplied = (digits) => digits.reduce((product, digit) => product * digit, 1);

// The strengths of `solvers/network/sums.py` and `arithmetic.py`. A rule that lists ways without a
// look at the candidates leaves the move to the next, if they rule one out.
const [ANY_WAY, FITTING, NEEDED, ARRANGED] = range(4);
const CONFINED = 2;

// By cell, the digits that it has in the ways to give each cell one of these.
function arranged(cells, digits) {
  const supports = cells.map(() => 0);
  const known = new Map([[0, true]]);
  const fits = (at, left) => {
    if (!known.has(left)) {
      const own = bitsOf(cells[at] & left).filter((bit) => fits(at + 1, left ^ (1 << bit)));
      supports[at] |= union(own.map((bit) => 1 << bit));
      known.set(left, own.length > 0);
    }
    return known.get(left);
  };
  return fits(0, digits) && supports;
}

// Parameters: a strength, then the combinations.
export function sum({ slots, parameters: [strength, ...combinations] }, position) {
  const { options, placed } = position;
  const open = position.openIn(slots);
  const held = union(slots.map((slot) => placed[slot]));
  if (bitsOf(held).length + open.length < slots.length) return []; // a repeat
  const cells = open.map((slot) => options[slot]);
  const every = combinations.filter((each) => (each & held) === held).map((each) => each & ~held);
  const fitting = every.filter((way) => arranged(cells, way));
  if (strength === ANY_WAY && open.length > 1 && fitting.length < every.length) return [];
  const ways = strength === ANY_WAY ? every : fitting;
  const totalOf = (set = 0) => added(digitsOf(set));
  const facts = (digit) => () => {
    const rest = totalOf(combinations[0]) - totalOf(held);
    const wanted = { needed: andMore(rest, held), count: open.length };
    const needs =
      open.length > 1
        ? phrase("needs {needed} in {count} cells", wanted)
        : phrase("needs {needed}", wanted);
    const spelt = listed(
      ways.map((way) => digitsOf(way).join("+")),
      "or",
    );
    return {
      needs:
        rest > 0 && open.length ? needs : phrase("already has {count}", { count: totalOf(held) }),
      ways: spelt,
      as_ways: open.length > 1 ? phrase(": {ways}", { ways: spelt }) : "",
      digit,
    };
  };
  if (!ways.length) return [{ facts: facts() }];
  const shows = strength >= FITTING ? open : [];
  const supportOf = (at) => union(ways.map((way) => arranged(cells, way)[at]));
  if (strength !== NEEDED) {
    const keeps = open.map((s, at) => [s, strength === ARRANGED ? supportOf(at) : union(ways)]);
    return [{ keeps, facts: facts(), shows }];
  }
  return bitsOf(ways.reduce((all, way) => all & way)).flatMap((bit) => {
    const takers = open.filter((slot) => (options[slot] >> bit) & 1);
    return takers.length > 1
      ? []
      : [{ keeps: [[takers[0], 1 << bit]], facts: facts(bit + 1), shows }];
  });
}

// In the order of `solvers/network/arithmetic.py`. `allows` judges the first few digits of a way.
const OPERATIONS = [
  {
    sign: "+",
    makes: (way, target) => added(way) === target,
    allows: (way, target) => added(way) <= target,
  },
  {
    sign: "×",
    makes: (way, target) => multiplied(way) === target,
    allows: (way, target) => target % multiplied(way) === 0,
  },
  { sign: "−", makes: ([a, b], target) => Math.abs(a - b) === target },
  { sign: "÷", makes: ([a, b], target) => a === b * target || b === a * target },
  { makes: ([a, b]) => a < b },
];

// The ways to give each slot one of its choices. `apart` has, as bits, the slots that it differs from.
function fillings(choices, apart, { makes, allows = () => true }, target) {
  const longer = (starts, digits, at) =>
    starts.flatMap((start) =>
      digits
        .filter((digit) => !start.some((other, n) => other === digit && (apart[at] >> n) & 1))
        .map((digit) => [...start, digit])
        .filter((way) => allows(way, target)),
    );
  return choices.reduce(longer, [[]]).filter((way) => makes(way, target));
}

const tooMany = (choices) => multiplied(choices.map((each) => each.length)) > MOST_TRIES;

// For a player's list: the `target` of a cage or run, and the `ways` that its cells can still hold.
// Undefined for any other rule.
export function waysToMake({ kind, slots, parameters }, { options }) {
  const cells = slots.map((slot) => options[slot]);
  if (kind === "sum" && parameters.length > 1) {
    const [, ...combinations] = parameters;
    const fitting = combinations.filter((way) => arranged(cells, way));
    const ways = fitting.map((way) => digitsOf(way).join("+"));
    return { target: added(digitsOf(combinations[0])), ways };
  }
  const [operation, target, , , , ...apart] = parameters;
  if (kind !== "arithmetic" || !OPERATIONS[operation].sign) return undefined;
  const choices = cells.map(digitsOf);
  if (tooMany(choices)) return undefined;
  const ways = fillings(choices, apart, OPERATIONS[operation], target);
  return { target, ways: spelling(ways, operation) };
}

// Parameters: an operation; its target; a strength; the most slots that may be open; the positions
// that are inside a unit, as bits; for each slot, those that it must differ from; and the rest of
// that unit.
export function arithmetic({ slots, parameters }, position) {
  const [operation, target, strength, mostOpen, inside, ...rest] = parameters;
  const { sign } = OPERATIONS[operation];
  const { network, options, placed } = position;
  const open = position.openIn(slots);
  const choices = slots.map((s) =>
    digitsOf(placed[s] || (strength === ANY_WAY ? network.everything : options[s])),
  );
  if (open.length > mostOpen || tooMany(choices)) return [];
  const ways = fillings(choices, rest, OPERATIONS[operation], target);
  const facts = () => (sign ? speltWays(ways, operation) : boundsOf(slots, choices, network));
  if (!ways.length) return [{ facts }];
  const optionIn = (way, at) => 1 << (way[at] - 1);
  if (strength === CONFINED) {
    const held = ways.map((way) => union(bitsOf(inside).map((at) => optionIn(way, at))));
    return bitsOf(held.reduce((all, digits) => all & digits)).map((bit) => ({
      keeps: rest.slice(slots.length).map((slot) => [slot, ~(1 << bit)]),
      facts: () => ({ ...facts(), digit: bit + 1 }),
      shows: open,
    }));
  }
  if (strength === ANY_WAY && sign && open.length > 1) {
    const fitting = ways.filter((way) => slots.every((s, at) => options[s] & optionIn(way, at)));
    if (speltWays(fitting, operation).as_ways !== facts().as_ways) return [];
  }
  const keeps = slots.map((slot, at) => [slot, union(ways.map((way) => optionIn(way, at)))]);
  return [{ keeps, facts, shows: strength === ANY_WAY ? [] : open }];
}

function spelling(ways, operation) {
  const { sign, allows } = OPERATIONS[operation];
  const inOrder = (way) => [...way].sort((a, b) => (allows ? a - b : b - a));
  return [...new Set(ways.map((way) => inOrder(way).join(sign)))];
}

function speltWays(ways, operation) {
  const spelt = spelling(ways, operation);
  const areFew = ways[0]?.length > 1 && spelt.length <= MOST_SPELT;
  const fields = { ways: listed(spelt, "or") };
  return areFew
    ? {
        as_ways: phrase(": {ways}", fields),
        why: phrase(": {ways}. With the candidates there", fields),
      }
    : { as_ways: "", why: phrase(". With the candidates there") };
}

function boundsOf([small, large], [smalls, larges], { names, marks }) {
  const [least, most] = [smalls[0], larges.at(-1)];
  const bounds = [
    least > 1 &&
      phrase("{cell} is at least {mark}", { cell: names[small], mark: marks[least - 1] }),
    most < marks.length &&
      phrase("{cell} is at most {mark}", { cell: names[large], mark: marks[most - 1] }),
  ];
  return { bounds: listed(bounds.filter(Boolean)) ?? phrase("the digits have ends") };
}
