// Rules that list, count or compare marks.

import { range } from "./dom.js";
import { chunksOf } from "./lists.js";
import { ON, bitsOf, union } from "./options.js";
import { byCount } from "./words.js";

// A rule's `counts` are the words for its marks and for its open slots.
function tally({ slots, fields: { counts } }, position, option = ON) {
  if (!counts) return {};
  const held = slots.filter((slot) => position.placed[slot] === option).length;
  return {
    held: byCount(held, counts[0]),
    open: byCount(position.openIn(slots).length, counts[1]),
  };
}

function fittingWays({ slots, parameters }, { options }) {
  const starts = range(parameters.length / slots.length).map((way) => way * slots.length);
  return starts.filter((at) => slots.every((slot, n) => options[slot] & parameters[at + n]));
}

// Parameters: the ways to fill the slots, one after another.
export function table(rule, position) {
  const ways = fittingWays(rule, position);
  const supported = (slot, n) => [slot, union(ways.map((at) => rule.parameters[at + n]))];
  const keeps = ways.length ? rule.slots.map(supported) : undefined;
  return [{ keeps, facts: () => tally(rule, position) }];
}

// A table that concludes nothing until just one way is left.
export function oneWay(rule, position) {
  return fittingWays(rule, position).length > 1 ? [] : table(rule, position);
}

// Parameters: an option, the least and most that take it, and whether the last slot must first.
export function count(rule, position) {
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
export function different({ slots }, { network, placed }) {
  return bitsOf(union(slots.map((slot) => placed[slot]))).flatMap((bit) => {
    const blame = slots.filter((slot) => placed[slot] === 1 << bit);
    const cells = network.named(blame.slice(0, 2));
    return blame.length > 1 ? [{ blame, facts: () => ({ cells, marks: network.marks[bit] }) }] : [];
  });
}

export function single({ slots: [slot] }, { network, options }) {
  const left = options[slot];
  if (!left || left & (left - 1)) return [];
  return [
    { keeps: [[slot, left]], facts: () => ({ digit: network.marksIn(left) }), argues: ~left },
  ];
}

// Parameter: how many lines the slots are. No two that are full may be alike.
export function unlike({ slots, parameters: [total] }, { placed }) {
  const lines = chunksOf(slots, slots.length / total);
  const held = lines.map((each) => each.map((slot) => placed[slot]));
  const texts = held.map(String);
  return texts.flatMap((text, later) => {
    const earlier = texts.indexOf(text);
    if (earlier === later || held[later].includes(0)) return [];
    const facts = () => ({ first: later + 1, other: earlier + 1 });
    return [{ blame: [...lines[earlier], ...lines[later]], facts }];
  });
}
