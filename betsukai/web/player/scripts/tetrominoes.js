// The rules of regions that each hold a tetromino.

import { table } from "./counts.js";
import { chunksOf } from "./lists.js";
import { OFF, ON } from "./options.js";

// Parameters: for each way to lay one, the positions of its four slots.
export function tetromino(rule, position) {
  const wayOf = (shaded) => rule.slots.map((_, n) => (shaded.includes(n) ? ON : OFF));
  return table({ ...rule, parameters: chunksOf(rule.parameters, 4).flatMap(wayOf) }, position);
}

// Two finished ones that touch differ in shape. Parameter: how many slots the first region has.
export function twins({ slots, parameters: [count] }, { placed, network: { width } }) {
  const [one, other] = [slots.slice(0, count), slots.slice(count)].map((region) =>
    region.filter((slot) => placed[slot] === ON),
  );
  if (one.length !== 4 || other.length !== 4) return [];
  // How far each cell is from each other, squared, is the same however a shape is turned.
  const spans = (first, second) =>
    first.flatMap((a) =>
      second.map(
        (b) =>
          (Math.floor(a / width) - Math.floor(b / width)) ** 2 + ((a % width) - (b % width)) ** 2,
      ),
    );
  const shapeOf = (cells) => String(spans(cells, cells).sort());
  const areTwins = spans(one, other).includes(1) && shapeOf(one) === shapeOf(other);
  return areTwins ? [{ blame: [...one, ...other] }] : [];
}
