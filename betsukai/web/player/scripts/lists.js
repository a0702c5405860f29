// Ways to part a list.

import { range } from "./dom.js";

export const chunksOf = (items, size) =>
  range(items.length / size).map((n) => items.slice(n * size, (n + 1) * size));

// The stretches of positions that have one value, other than 0.
export function stretchesOf(values) {
  const all = [];
  values.forEach((value, at) => {
    if (value && value === values[at - 1]) all.at(-1).push(at);
    else if (value) all.push([at]);
  });
  return all;
}

// The connected pieces of these nodes, where `nextTo` gives a node's neighbours.
export function piecesOf(nodes, nextTo) {
  const left = new Set(nodes);
  const pieces = [];
  for (const start of left) {
    const piece = [start];
    left.delete(start);
    for (const node of piece) piece.push(...nextTo(node).filter((near) => left.delete(near)));
    pieces.push(piece);
  }
  return pieces;
}
