// The rules of a puzzle whose cells take whole numbers: its clashes, and the moves that are plain.
//
// A mark is one character, so from 10 up a number's mark is one from Unicode's private use area.

import { range } from "./dom.js";
import { partsOf } from "./entries.js";
import { piecesOf } from "./lists.js";
import { clueName, listed, phrase, sentence } from "./words.js";

const PRIVATE = 0xe000;
const HOLE = "#";

export const markOf = (number) =>
  number < 10 ? String(number) : String.fromCharCode(PRIVATE + number);

// 0 for what is no number.
export const numberOf = (mark) =>
  mark.charCodeAt(0) > PRIVATE ? mark.charCodeAt(0) - PRIVATE : Number(mark) || 0;

export const numbersIn = (entries) => entries.map((entry) => numberOf(partsOf(entry).mark));

// A *finding* has a rule's `kind`, its sentence's `fields`, and the slots that it rests `on`. A move
// also has the `slot` and the `number` that it writes.
class Numbering {
  constructor({ places, names, marks, givens, rules, width }) {
    Object.assign(this, { places, names, givens, inks: [...marks].filter(numberOf) });
    this.rules = new Map(
      rules.map(([kind, , says, fails, , , , , name]) => [kind, { says, fails, name }]),
    );
    this.around = places.map(([, y, x]) =>
      range(9)
        .map((way) => [Math.floor(way / 3) - 1, (way % 3) - 1])
        .filter(([down, right]) => this.constructor.touches(down, right))
        .filter(([, right]) => x + right >= 0 && x + right < width)
        .map(([down, right]) => (y + down) * width + x + right)
        .filter((slot) => slot in places && givens[slot] !== HOLE),
    );
  }

  named(numbers, slot) {
    return clueName(numbers[slot], this.names[slot]);
  }

  review(entries) {
    const numbers = numbersIn(entries);
    const clashes = this.faults(numbers).map(({ kind, fields, on }) => ({
      text: () => sentence(phrase(this.rules.get(kind).fails, fields)),
      clues: [],
      blame: on,
    }));
    const isFull = numbers.every((number, slot) => number || this.givens[slot] === HOLE);
    return { clashes, done: [], isSolved: isFull && !clashes.length };
  }
}

export class Chain extends Numbering {
  static touches = (down, right) => Boolean(down || right);

  #where(numbers) {
    return new Map(numbers.map((number, slot) => [number, slot]).filter(([number]) => number));
  }

  faults(numbers) {
    const where = this.#where(numbers);
    return numbers.flatMap((number, slot) => {
      const [twin, next] = [where.get(number) ?? slot, where.get(number + 1)];
      if (twin !== slot) {
        const cells = listed([this.names[slot], this.names[twin]]);
        return { kind: "twice", fields: { number, cells }, on: [slot, twin] };
      }
      if (!number || next === undefined) return [];
      if (this.around[slot].some((near) => numbers[near] === number + 1)) return [];
      const fields = { one: this.named(numbers, slot), other: this.named(numbers, next) };
      return { kind: "apart", fields, on: [slot, next] };
    });
  }

  moves(numbers) {
    const where = this.#where(numbers);
    const largest = [...this.givens].filter((mark) => mark !== HOLE).length;
    const moves = range(largest).flatMap((below) => {
      const number = below + 1;
      const on = [below, number + 1].flatMap((near) => where.get(near) ?? []);
      if (where.has(number) || !on.length) return [];
      const [slot, another] = this.around[on[0]].filter(
        (near) => !numbers[near] && this.around[on.at(-1)].includes(near),
      );
      if (slot === undefined || another !== undefined) return [];
      const [one, other] = on.map((end) => this.named(numbers, end));
      return { kind: other ? "between" : "one way on", fields: { one, other }, on, slot, number };
    });
    return moves.sort((first, second) => second.on.length - first.on.length);
  }
}

export class Areas extends Numbering {
  static touches = (down, right) => Math.abs(down + right) === 1;

  // Each with its number, its cells, the empty cells beside it, and its name's fields.
  #groups(numbers) {
    const filled = range(numbers.length).filter((slot) => numbers[slot]);
    const beside = (slot, number) => this.around[slot].filter((near) => numbers[near] === number);
    return piecesOf(filled, (slot) => beside(slot, numbers[slot])).map((cells) => {
      const exits = [...new Set(cells.flatMap((cell) => beside(cell, 0)))];
      const on = cells.sort((one, other) => one - other);
      const clue = this.named(numbers, on.find((slot) => this.givens[slot] !== "?") ?? on[0]);
      return { number: numbers[on[0]], on, exits, fields: { clue } };
    });
  }

  faults(numbers) {
    return this.#groups(numbers).flatMap(({ number, on, exits, fields }) => {
      if (on.length > number) return { kind: "too large", fields, on };
      return on.length < number && !exits.length ? { kind: "one way out", fields, on } : [];
    });
  }

  moves(numbers) {
    const groups = this.#groups(numbers);
    const groupOf = new Map(groups.flatMap(({ on }) => on.map((slot) => [slot, on])));
    const moves = groups.flatMap(({ number, on, exits, fields }) => {
      const joinedAt = (exit) => {
        const alike = this.around[exit].filter((near) => numbers[near] === number);
        return [...new Set(alike.flatMap((near) => groupOf.get(near)))];
      };
      const [slot, another] = exits.filter((exit) => joinedAt(exit).length < number);
      if (slot === undefined || another !== undefined) return [];
      const others = exits.filter((exit) => exit !== slot).flatMap(joinedAt);
      const kind = others.length ? "no joining" : "one way out";
      return { kind, fields, on: [...new Set([...on, ...others])], slot, number };
    });
    return moves.sort((first, second) => first.on.length - second.on.length);
  }
}
