// The rule that fits a line's blocks into its cells.

import { range } from "./dom.js";
import { chunksOf } from "./lists.js";
import { OFF } from "./options.js";
import { Reasons } from "./reasons.js";
import { cellsNumbered } from "./words.js";

// By cell, the options that some way to fill the line uses; and by block, where it can start.
function placements(blocks, options) {
  const supported = options.map(() => 0);
  const starts = blocks.map(() => []);
  const known = new Map();
  function fitsFrom(at, block) {
    if (at === options.length) return block === blocks.length;
    const key = block * options.length + at;
    if (known.has(key)) return known.get(key);
    const { length = 0, colour } = blocks[block] ?? {};
    const cells = range(length && length + (colour === blocks[block + 1]?.colour)).map((n) =>
      n < length ? colour : OFF,
    );
    const asGap = options[at] & OFF && fitsFrom(at + 1, block);
    const asBlock =
      length &&
      cells.every((mark, n) => options[at + n] & mark) &&
      fitsFrom(at + cells.length, block + 1);
    if (asGap) supported[at] |= OFF;
    if (asBlock) {
      cells.forEach((mark, n) => (supported[at + n] |= mark));
      starts[block].push(at);
    }
    known.set(key, asGap || asBlock);
    return asGap || asBlock;
  }
  return fitsFrom(0, 0) ? { supported, starts } : undefined;
}

// Parameters: each block's length and option, in order. Two of one colour need a gap.
export function line({ slots, parameters, fields }, position) {
  const blocks = chunksOf(parameters, 2).map(([length, colour]) => ({ length, colour }));
  const options = slots.map((slot) => position.options[slot]);
  const found = placements(blocks, options);
  if (!found) return [{ blame: [] }];

  // The plainest reason for any of these keeps, with those of the line that it gives.
  function partFor(keeps) {
    const wanted = new Map(keeps);
    const unpainted = options.map((each) => each | OFF);
    const { starts: loose } = placements(blocks, unpainted);
    const reasons = new Reasons(blocks, options, found.starts, loose, position.network);
    for (const [name, [reason, cells, keep]] of reasons.all()) {
      const narrowed = cells.filter((at) => options[at] & ~keep);
      const part = narrowed.map((at) => [slots[at], options[at] & keep]);
      if (part.some(([slot, left]) => wanted.has(slot) && !(left & ~wanted.get(slot))))
        return { keeps: part, says: fields.because, name, facts: () => ({ reason }) };
    }
    return undefined;
  }

  return [
    {
      keeps: slots.map((slot, at) => [slot, found.supported[at]]),
      subject: (some) => cellsNumbered(some.map((slot) => slots.indexOf(slot) + 1)),
      partFor: fields.because && partFor,
    },
  ];
}
