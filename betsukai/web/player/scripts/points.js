// Points, cells and steps, each [x, y] in cells.

import { clamp, range } from "./dom.js";

const STRIDE = 0.1;

export const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

export const cellOf = ([, y, x]) => [x, y];
export const isSame = (point, other) => String(point) === String(other);
export const plus = (point, step) => point.map((value, axis) => value + step[axis]);
export const minus = (point, from) => point.map((value, axis) => value - from[axis]);
export const distance = (point, other) => Math.hypot(...minus(point, other));
export const fromCentre = (point, cell) => minus(point, cell).map((value) => value - 0.5);

// Of the four sides, the one that a move is most towards.
export const sideOf = ([right, down]) =>
  Math.abs(right) > Math.abs(down) ? [Math.sign(right), 0] : [0, Math.sign(down)];

export const nearestCell = ([x, y], { width, height }) => [
  clamp(Math.floor(x), 0, width - 1),
  clamp(Math.floor(y), 0, height - 1),
];

// A quick drag reports few points, so those between are filled in.
export function pointsTo(point, from) {
  const count = Math.ceil(distance(point, from) / STRIDE);
  return range(count).map((n) =>
    from.map((at, axis) => at + ((point[axis] - at) * (n + 1)) / count),
  );
}
