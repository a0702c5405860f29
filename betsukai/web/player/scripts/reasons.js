// Which block decides a cell of a line, and why, in the words of `explain`.
//
// A reason is its words, some cells, and the options that it leaves them. Cells count from 0.

import { range } from "./dom.js";
import { OFF, bitsOf } from "./options.js";
import { cellsNumbered, listed } from "./words.js";

const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth".split(" ");

const span = (start, stop) => range(Math.max(0, stop - start)).map((n) => start + n);
const numbered = (cells) => cellsNumbered(cells.map((at) => at + 1));
const eitherOf = (blocks) =>
  listed(
    blocks.map(({ name }) => name),
    "or",
  );

function ordinal(number) {
  const ending = Math.floor(number / 10) % 10 === 1 ? "" : ["", "st", "nd", "rd"][number % 10];
  return ORDINALS[number - 1] ?? `${number}${ending || "th"}`;
}

// The stretches of cells that have one value, other than 0.
function stretchesOf(values) {
  const all = [];
  values.forEach((value, at) => {
    if (value && value === values[at - 1]) all.at(-1).push(at);
    else if (value) all.push([at]);
  });
  return all;
}

// A block's `room` is all that it can reach, and its `core` what it covers wherever it lies.
const extentOf = (starts, length) => ({
  room: span(Math.min(...starts), Math.max(...starts) + length),
  core: span(Math.max(...starts), Math.min(...starts) + length),
});

export class Reasons {
  // `loose` are the starts that the blocks would have if no cell were painted.
  constructor(blocks, options, starts, loose, network) {
    const wordFor = (colour) => network.valuesOf(colour, false)[0];
    const tint = (colour) => (wordFor(colour) === "painted" ? "" : `${wordFor(colour)} `);
    this.blocks = blocks.map(({ length, colour }, n) => {
      const twins = blocks.filter((other) => other.length === length && other.colour === colour);
      const place = twins.length > 1 ? `${ordinal(twins.indexOf(blocks[n]) + 1)} ` : "";
      const { room, core } = extentOf(starts[n], length);
      return {
        ...{ length, colour, room, core, starts: starts[n], loose: extentOf(loose[n], length) },
        name: `the ${place}${tint(colour)}${length}`,
        anchors: core.filter((at) => options[at] === colour),
      };
    });
    this.colours = bitsOf(network.everything & ~OFF).map((bit) => 1 << bit);
    this.runs = stretchesOf(options.map((each) => (this.colours.includes(each) ? each : 0)));
    Object.assign(this, { options, wordFor, tint });
  }

  // From the plainest.
  *all() {
    const { blocks, options, runs, colours } = this;
    const blanks = range(options.length).filter((at) => options[at] & OFF);
    if (blocks.reduce((all, { length }) => all + length, blanks.length) === options.length)
      yield ["all the painted cells are found", blanks, OFF];
    for (const block of blocks) yield* this.#painting(block);
    for (const run of runs) yield* this.#fromAWall(this.#owners(run), run);
    for (const run of runs) yield* this.#finished(run);
    for (const n of span(1, runs.length)) yield* this.#splitting(runs[n - 1], runs[n]);
    for (const colour of colours) yield* this.#smallGaps(colour);
    for (const { name, room, core, colour, anchors } of blocks) {
      const within = `the known cells keep ${name} within ${numbered(room)}`;
      const held = anchors.length && this.#owning(this.#owners(anchors), anchors);
      yield [held ? `${held}, and it has room only in ${numbered(room)}` : within, core, colour];
    }
    yield* colours.length > 1 ? this.#coloursReach() : this.#outOfReach();
  }

  #owners([at]) {
    return this.blocks.filter(({ starts, length }) =>
      starts.some((start) => start <= at && at < start + length),
    );
  }

  #gaps(colour) {
    return stretchesOf(this.options.map((each) => each & colour));
  }

  // That these painted cells belong to one of these blocks.
  #owning(owners, held) {
    const [names, cells] = [eitherOf(owners), numbered(held)];
    const others = this.blocks.filter((b) => b.colour === owners[0].colour && !owners.includes(b));
    if (!others.length) return `${cells} ${held.length > 1 ? "are" : "is"} part of ${names}`;
    const isRun = held.length === held.at(-1) - held[0] + 1;
    const isTooLong = isRun && others.every(({ length }) => length < held.length);
    return `only ${names} ${isTooLong ? "is long enough for" : "can cover"} ${cells}`;
  }

  *#painting(block) {
    const { name, colour, loose, anchors } = block;
    yield [`${name} has room only in ${numbered(loose.room)}`, loose.core, colour];
    if (!anchors.length) return;
    yield [this.#owning([block], anchors), span(anchors[0], anchors.at(-1)), colour];
    yield* this.#fromAWall([block], anchors);
  }

  // Of cells that may belong to several blocks, the shortest says enough.
  *#fromAWall(owners, held) {
    const { options } = this;
    const colour = options[held[0]];
    const gap = this.#gaps(colour).find((cells) => cells.includes(held[0]));
    const length = Math.min(...owners.map((block) => block.length));
    const [end, start] = [gap[0] + length, gap.at(-1) + 1 - length];
    const against = (wall) => {
      let stop = `cell ${wall + 1}, which is not ${this.wordFor(colour)},`;
      if (options[wall] === OFF) stop = `the blank at cell ${wall + 1}`;
      return `${this.#owning(owners, held)}, and even against ${options[wall] ? stop : "the edge"}`;
    };
    yield [`${against(gap[0] - 1)} it reaches cell ${end}`, span(held.at(-1) + 1, end), colour];
    const back = `${against(gap.at(-1) + 1)} it reaches back to cell ${start + 1}`;
    yield [back, span(start, held[0]), colour];
  }

  *#finished(run) {
    const owners = this.#owners(run);
    const ends = [run[0] - 1, run.at(-1) + 1];
    if (owners.every(({ length }) => length === run.length))
      yield [`${this.#owning(owners, run)}, and it is finished`, ends, ~owners[0].colour];
  }

  *#splitting(first, second) {
    const [colour, between] = [this.options[first[0]], first.at(-1) + 1];
    if (second[0] !== between + 1 || this.options[second[0]] !== colour) return;
    const owners = [...new Set([...this.#owners(first), ...this.#owners(second)])];
    const joined = first.length + 1 + second.length;
    const run = `joining ${numbered(first)} to ${numbered(second)} would make a run of ${joined}`;
    if (owners.every(({ length }) => length < joined))
      yield [`${run}, where only ${eitherOf(owners)} can lie`, [between], ~colour];
  }

  *#smallGaps(colour) {
    const blocks = this.blocks.filter((block) => block.colour === colour);
    const noun = `${this.tint(colour)}block`;
    for (const gap of blocks.length ? this.#gaps(colour) : []) {
      const isLong = ({ length }) => length > gap.length;
      const before = blocks.filter(({ room }) => room.at(-1) < gap[0]);
      const after = blocks.filter(({ room }) => room[0] > gap.at(-1));
      const isAcross = (block) => !before.includes(block) && !after.includes(block);
      if (!blocks.filter(isAcross).every(isLong)) continue;
      // The next block on either side would reach the gap if it fitted, unless it is held.
      const isNext = (block) => [before.at(-1), after[0]].includes(block) && !block.anchors.length;
      const near = blocks.filter((block) => isLong(block) && (isAcross(block) || isNext(block)));
      const small = `the gap at ${numbered(gap)} is too small for`;
      if (blocks.every(isLong)) yield [`${small} any ${noun}`, gap, ~colour];
      else if (near.length)
        yield [`${small} ${eitherOf(near)}, and no other ${noun} can reach it`, gap, ~colour];
    }
  }

  // In black and white, the cells between two blocks' rooms.
  *#outOfReach() {
    const covering = (name, at) => (at === undefined ? name : `${name} covers cell ${at + 1} and`);
    for (const n of range(this.blocks.length + 1)) {
      const [before, after] = [this.blocks[n - 1], this.blocks[n]];
      const start = before ? before.room.at(-1) + 1 : 0;
      const stop = after ? after.room[0] : this.options.length;
      const limits = [
        before && `${covering(before.name, before.anchors[0])} can't end after cell ${start}`,
        after &&
          `${covering(after.name, after.anchors.at(-1))} can't start before cell ${stop + 1}`,
      ];
      yield [limits.filter(Boolean).join(", and "), span(start, stop), OFF];
    }
  }

  *#coloursReach() {
    for (const colour of this.colours) {
      const blocks = this.blocks.filter((block) => block.colour === colour);
      const limits = blocks.map(({ name, room }) => `${name} stays within ${numbered(room)}`);
      const isFar = (at) => !blocks.some(({ room }) => room.includes(at));
      const far = range(this.options.length).filter(isFar);
      yield [listed(limits) ?? `no block is ${this.wordFor(colour)}`, far, ~colour];
    }
  }
}
