// The rules of regions that each hold a tetromino.

import { range } from "./dom.js";
import { OFF, ON, union } from "./options.js";

// Parameters: for each way to lay one, the positions of its four slots.
export function tetromino({ slots, parameters }, { options }) {
  const ways = range(parameters.length / 4)
    .map((way) => parameters.slice(4 * way, 4 * way + 4))
    .map((shaded) => slots.map((_, n) => (shaded.includes(n) ? ON : OFF)))
    .filter((marks) => marks.every((mark, n) => options[slots[n]] & mark));
  if (!ways.length) return [{}];
  return [{ keeps: slots.map((slot, n) => [slot, union(ways.map((way) => way[n]))]) }];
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
