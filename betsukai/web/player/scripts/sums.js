// Rules for digits that make a target.

import { bitsOf, union } from "./options.js";
import { andMore, listed, phrase } from "./words.js";

const MOST_TRIES = 60_000;
const MOST_SPELT = 6;
const digitsOf = (set) => bitsOf(set).map((bit) => bit + 1);
const added = (digits) => digits.reduce((total, digit) => total + digit, 0);
const multiplied = (digits) => digits.reduce((product, digit) => product * digit, 1);

// Parameters: a strength, as in `solvers/network/sums.py`, then the combinations.
export function sum({ slots, parameters: [strength, ...combinations] }, position) {
  const { options, placed } = position;
  const open = position.openIn(slots);
  const held = union(slots.map((slot) => placed[slot]));
  if (bitsOf(held).length + open.length < slots.length) return []; // a repeat
  const candidates = union(open.map((slot) => options[slot]));
  const ways = combinations
    .filter((each) => (each & held) === held)
    .map((each) => each & ~held)
    .filter((way) => !strength || (!(way & ~candidates) && open.every((s) => options[s] & way)));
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
  const shows = strength ? open : [];
  if (strength < 2) return [{ keeps: open.map((s) => [s, union(ways)]), facts: facts(), shows }];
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

// Parameters: an operation; its target; whether it heeds candidates; the most slots that may be
// open; and for each slot, the positions of those that it must differ from, as bits.
export function arithmetic({ slots, parameters }, position) {
  const [operation, target, heeds, mostOpen, ...clashes] = parameters;
  const { sign, makes, allows = () => true } = OPERATIONS[operation];
  const { network, options, placed } = position;
  const open = position.openIn(slots);
  const choices = slots.map((s) =>
    digitsOf(placed[s] || (heeds ? options[s] : network.everything)),
  );
  if (open.length > mostOpen || multiplied(choices.map((each) => each.length)) > MOST_TRIES)
    return [];
  const ways = choices
    .reduce(
      (starts, digits, at) =>
        starts.flatMap((start) =>
          digits
            .filter((digit) => !start.some((other, n) => other === digit && (clashes[at] >> n) & 1))
            .map((digit) => [...start, digit])
            .filter((way) => allows(way, target)),
        ),
      [[]],
    )
    .filter((way) => makes(way, target));
  const facts = () => (sign ? speltWays(ways, operation) : boundsOf(slots, choices, network));
  if (!ways.length) return [{ facts }];
  const keeps = slots.map((slot, n) => [slot, union(ways.map((way) => 1 << (way[n] - 1)))]);
  return [{ keeps, facts, shows: heeds ? open : [] }];
}

function speltWays(ways, operation) {
  const { sign, allows } = OPERATIONS[operation];
  const inOrder = (way) => [...way].sort((a, b) => (allows ? a - b : b - a));
  const spelt = [...new Set(ways.map((way) => inOrder(way).join(sign)))];
  const areFew = ways[0]?.length > 1 && spelt.length <= MOST_SPELT;
  return { as_ways: areFew ? phrase(": {ways}", { ways: listed(spelt, "or") }) : "" };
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
