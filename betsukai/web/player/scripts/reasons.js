// Which block decides a cell of a line, and why, in the words of `explain`.
//
// A reason is its words, some cells, and the options that it leaves them. Cells count from 0.

import { range } from "./dom.js";
import { tr } from "./language.js";
import { stretchesOf } from "./lists.js";
import { OFF, bitsOf } from "./options.js";
import { cellsNumbered, listed, phrase } from "./words.js";

const ORDINALS = [
  phrase("first"),
  phrase("second"),
  phrase("third"),
  phrase("fourth"),
  phrase("fifth"),
  phrase("sixth"),
  phrase("seventh"),
  phrase("eighth"),
  phrase("ninth"),
];

const span = (start, stop) => range(Math.max(0, stop - start)).map((n) => start + n);
const numbered = (cells) => cellsNumbered(cells.map((at) => at + 1));
const eitherOf = (blocks) =>
  listed(
    blocks.map(({ name }) => name),
    "or",
  );

function* byName(name, reasons) {
  for (const reason of reasons) yield [name, reason];
}

function ordinal(count) {
  const endings = [
    phrase("{count}th", { count }),
    phrase("{count}st", { count }),
    phrase("{count}nd", { count }),
    phrase("{count}rd", { count }),
  ];
  const isTeen = Math.floor(count / 10) % 10 === 1;
  return ORDINALS[count - 1] ?? endings[isTeen ? 0 : count % 10] ?? endings[0];
}

// A block's `room` is all that it can reach, and its `core` what it covers wherever it lies.
const extentOf = (starts, length) => ({
  room: span(Math.min(...starts), Math.max(...starts) + length),
  core: span(Math.max(...starts), Math.min(...starts) + length),
});

function endOf({ name, anchors }, number) {
  const fields = { block: name, held: anchors[0] + 1, number };
  return anchors.length
    ? phrase("{block} covers cell {held} and can't end after cell {number}", fields)
    : phrase("{block} can't end after cell {number}", fields);
}

function startOf({ name, anchors }, number) {
  const fields = { block: name, held: anchors.at(-1) + 1, number };
  return anchors.length
    ? phrase("{block} covers cell {held} and can't start before cell {number}", fields)
    : phrase("{block} can't start before cell {number}", fields);
}

export class Reasons {
  // `loose` are the starts that the blocks would have if no cell were painted.
  constructor(blocks, options, starts, loose, network) {
    const wordFor = (colour) => network.valuesOf(colour, false)[0];
    const tinted = (block, colour) =>
      wordFor(colour) === phrase("painted")
        ? block
        : phrase("{colour} {block}", { colour: wordFor(colour), block });
    this.blocks = blocks.map(({ length, colour }, n) => {
      const twins = blocks.filter((other) => other.length === length && other.colour === colour);
      const words = {
        ordinal: ordinal(twins.indexOf(blocks[n]) + 1),
        block: tinted(length, colour),
      };
      const { room, core } = extentOf(starts[n], length);
      return {
        ...{ length, colour, room, core, starts: starts[n], loose: extentOf(loose[n], length) },
        name:
          twins.length > 1 ? phrase("the {ordinal} {block}", words) : phrase("the {block}", words),
        anchors: core.filter((at) => options[at] === colour),
      };
    });
    this.colours = bitsOf(network.everything & ~OFF).map((bit) => 1 << bit);
    this.runs = stretchesOf(options.map((each) => (this.colours.includes(each) ? each : 0)));
    Object.assign(this, { options, wordFor, tinted });
  }

  // From the plainest, each after the name of its technique.
  *all() {
    const { blocks, options, runs, colours } = this;
    const blanks = range(options.length).filter((at) => options[at] & OFF);
    if (blocks.reduce((all, { length }) => all + length, blanks.length) === options.length)
      yield [tr("Finished line"), [phrase("all the painted cells are found"), blanks, OFF]];
    for (const block of blocks) yield* this.#painting(block);
    for (const run of runs)
      yield* byName(tr("Against the edge"), this.#fromAWall(this.#owners(run), run));
    for (const run of runs) yield* byName(tr("Finished block"), this.#finished(run));
    for (const n of span(1, runs.length))
      yield* byName(tr("Splitting"), this.#splitting(runs[n - 1], runs[n]));
    for (const colour of colours) yield* byName(tr("Gap too small"), this.#smallGaps(colour));
    for (const { name, room, core, colour, anchors } of blocks) {
      const held = anchors.length && this.#owning(this.#owners(anchors), anchors);
      const fields = { held, block: name, room: numbered(room) };
      const reason = held
        ? phrase("{held}, and it has room only in {room}", fields)
        : phrase("the known cells keep {block} within {room}", fields);
      yield [tr("Overlap"), [reason, core, colour]];
    }
    const beyond = colours.length > 1 ? this.#coloursReach() : this.#outOfReach();
    yield* byName(tr("Out of reach"), beyond);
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
    const fields = { blocks: eitherOf(owners), cells: numbered(held) };
    const others = this.blocks.filter((b) => b.colour === owners[0].colour && !owners.includes(b));
    if (!others.length)
      return held.length > 1
        ? phrase("{cells} are part of {blocks}", fields)
        : phrase("{cells} is part of {blocks}", fields);
    const isRun = held.length === held.at(-1) - held[0] + 1;
    const isTooLong = isRun && others.every(({ length }) => length < held.length);
    return isTooLong
      ? phrase("only {blocks} is long enough for {cells}", fields)
      : phrase("only {blocks} can cover {cells}", fields);
  }

  *#painting(block) {
    const { name, colour, loose, anchors } = block;
    const room = numbered(loose.room);
    const cramped = phrase("{block} has room only in {room}", { block: name, room });
    yield [tr("Overlap"), [cramped, loose.core, colour]];
    if (!anchors.length) return;
    yield [
      tr("Joining"),
      [this.#owning([block], anchors), span(anchors[0], anchors.at(-1)), colour],
    ];
    yield* byName(tr("Against the edge"), this.#fromAWall([block], anchors));
  }

  // Of cells that may belong to several blocks, the shortest says enough.
  *#fromAWall(owners, held) {
    const { options } = this;
    const colour = options[held[0]];
    const gap = this.#gaps(colour).find((cells) => cells.includes(held[0]));
    const length = Math.min(...owners.map((block) => block.length));
    const [end, start] = [gap[0] + length, gap.at(-1) + 1 - length];
    const against = (wall, number) => {
      const cell = { number: wall + 1, colour: this.wordFor(colour) };
      let stop = phrase("cell {number}, which is not {colour},", cell);
      if (options[wall] === OFF) stop = phrase("the blank at cell {number}", cell);
      if (!options[wall]) stop = phrase("the edge");
      return { held: this.#owning(owners, held), stop, number };
    };
    const onwards = phrase(
      "{held}, and even against {stop} it reaches cell {number}",
      against(gap[0] - 1, end),
    );
    yield [onwards, span(held.at(-1) + 1, end), colour];
    const back = phrase(
      "{held}, and even against {stop} it reaches back to cell {number}",
      against(gap.at(-1) + 1, start + 1),
    );
    yield [back, span(start, held[0]), colour];
  }

  *#finished(run) {
    const owners = this.#owners(run);
    const ends = [run[0] - 1, run.at(-1) + 1];
    if (owners.every(({ length }) => length === run.length))
      yield [
        phrase("{held}, and it is finished", { held: this.#owning(owners, run) }),
        ends,
        ~owners[0].colour,
      ];
  }

  *#splitting(first, second) {
    const [colour, between] = [this.options[first[0]], first.at(-1) + 1];
    if (second[0] !== between + 1 || this.options[second[0]] !== colour) return;
    const owners = [...new Set([...this.#owners(first), ...this.#owners(second)])];
    const joined = first.length + 1 + second.length;
    const reason = phrase(
      "joining {first} to {second} would make a run of {count}, where only {blocks} can lie",
      { first: numbered(first), second: numbered(second), count: joined, blocks: eitherOf(owners) },
    );
    if (owners.every(({ length }) => length < joined)) yield [reason, [between], ~colour];
  }

  *#smallGaps(colour) {
    const blocks = this.blocks.filter((block) => block.colour === colour);
    const noun = this.tinted(phrase("block"), colour);
    for (const gap of blocks.length ? this.#gaps(colour) : []) {
      const isLong = ({ length }) => length > gap.length;
      const before = blocks.filter(({ room }) => room.at(-1) < gap[0]);
      const after = blocks.filter(({ room }) => room[0] > gap.at(-1));
      const isAcross = (block) => !before.includes(block) && !after.includes(block);
      if (!blocks.filter(isAcross).every(isLong)) continue;
      // The next block on either side would reach the gap if it fitted, unless it is held.
      const isNext = (block) => [before.at(-1), after[0]].includes(block) && !block.anchors.length;
      const near = blocks.filter((block) => isLong(block) && (isAcross(block) || isNext(block)));
      const fields = { gap: numbered(gap), noun, blocks: eitherOf(near) };
      if (blocks.every(isLong))
        yield [phrase("the gap at {gap} is too small for any {noun}", fields), gap, ~colour];
      else if (near.length)
        yield [
          phrase(
            "the gap at {gap} is too small for {blocks}, and no other {noun} can reach it",
            fields,
          ),
          gap,
          ~colour,
        ];
    }
  }

  // In black and white, the cells between two blocks' rooms.
  *#outOfReach() {
    for (const n of range(this.blocks.length + 1)) {
      const [before, after] = [this.blocks[n - 1], this.blocks[n]];
      const start = before ? before.room.at(-1) + 1 : 0;
      const stop = after ? after.room[0] : this.options.length;
      const limits = [before && endOf(before, start), after && startOf(after, stop + 1)];
      yield [limits.filter(Boolean).join(phrase(", and ")), span(start, stop), OFF];
    }
  }

  *#coloursReach() {
    for (const colour of this.colours) {
      const blocks = this.blocks.filter((block) => block.colour === colour);
      const limits = blocks.map(({ name, room }) =>
        phrase("{block} stays within {room}", { block: name, room: numbered(room) }),
      );
      const isFar = (at) => !blocks.some(({ room }) => room.includes(at));
      const far = range(this.options.length).filter(isFar);
      yield [
        listed(limits) ?? phrase("no block is {colour}", { colour: this.wordFor(colour) }),
        far,
        ~colour,
      ];
    }
  }
}
