// A slot's options are bits, in the order of the puzzle's marks.

import { range } from "./dom.js";

export const OFF = 1;
export const ON = 2;
export const bitsOf = (options) =>
  range(32 - Math.clz32(options)).filter((n) => (options >> n) & 1);
export const lowestOf = (options) => options & -options;
export const union = (sets) => sets.reduce((all, set) => all | set, 0);
