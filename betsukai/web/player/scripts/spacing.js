// The rule that fits marks into some cells, with none touching.

import { range } from "./dom.js";
import { OFF, ON } from "./options.js";
import { andMore } from "./words.js";

const MOST_TO_FIT = 40;

// Parameters: how many marks, none touching; 1 to conclude inside the slots, 2 outside them; and
// whether two in a line clash too.
export function apart({ slots, parameters: [total, where, byLines] }, position) {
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
  const facts = () => ({ needed: andMore(needed, needed < total) });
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
