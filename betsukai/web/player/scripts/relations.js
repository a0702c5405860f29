// Rules that tie digits to each other: one cell's to some others', or several in a sum.

import { bitsOf, union } from "./options.js";
import { phrase, results } from "./words.js";

// The fields that say what some slots can still hold.
function knownOf(slots, { network, options }) {
  const narrowed = slots.filter((slot) => options[slot] !== network.everything);
  if (!narrowed.length) return {};
  const held = narrowed.map((slot) => [slot, options[slot]]);
  const limits = results(network, held, (some) => network.named(some));
  return { limits, why: phrase(". As {limits}", { limits }) };
}

// Parameters: whether it waits for the first slot to be placed; and for each other slot, the
// options that each option of the first leaves it.
export function relation({ slots: [hub, ...others], parameters: [waits, ...partners] }, position) {
  const { options, placed } = position;
  if (waits && !placed[hub]) return [];
  const count = partners.length / others.length;
  const keeps = others.map((slot, n) => [
    slot,
    union(bitsOf(options[hub]).map((bit) => partners[n * count + bit])),
  ]);
  const [broken] = keeps.find(([slot, keep]) => !(options[slot] & keep)) ?? [];
  if (broken === undefined) return [{ keeps, facts: () => knownOf([hub], position) }];
  return [{ blame: [hub, broken], facts: () => knownOf([hub, broken], position) }];
}

// Parameters: a target; the most open slots with which it concludes; and each slot's weight.
export function linear({ slots, parameters: [target, mostOpen, ...weights] }, position) {
  const terms = slots.map((slot, n) =>
    bitsOf(position.options[slot]).map((bit) => weights[n] * (bit + 1)),
  );
  const totalOf = (end) => terms.reduce((total, own) => total + end(...own), 0);
  const [least, most] = [totalOf(Math.min), totalOf(Math.max)];
  const facts = () => knownOf(slots, position);
  if (target < least || target > most) return [{ facts }];
  if (position.openIn(slots).length > mostOpen) return [];
  const keeps = terms.map((own, n) => {
    const [low, high] = [target - most + Math.max(...own), target - least + Math.min(...own)];
    const fitting = own.filter((term) => low <= term && term <= high);
    return [slots[n], union(fitting.map((term) => 1 << (term / weights[n] - 1)))];
  });
  return [keeps.every(([, keep]) => keep) ? { keeps, facts } : { facts }];
}
