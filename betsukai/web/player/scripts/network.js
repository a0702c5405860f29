// A puzzle's rules, and what they say of a position: its clashes, and whether it is solved.

import { KINDS } from "./constraints.js";
import { range } from "./dom.js";
import { CROSS, partsOf } from "./entries.js";
import { OFF, ON, bitsOf, lowestOf } from "./options.js";
import { cellName, listed, phrase, sentence } from "./words.js";

// A line's two ends, as [x, y] in cells.
export function endsOf([kind, y, x]) {
  const shift = kind === "across" || kind === "down" ? 0 : 0.5;
  const isLevel = kind === "across" || kind === "right";
  return [
    [x + shift, y + shift],
    [x + shift + isLevel, y + shift + !isLevel],
  ];
}

export class Network {
  #joins = new Map();

  // Where marks `stack`, as bridges do, one that is drawn means at least that many. Where they
  // `shine`, the board shows the cells that one rules out, so those need no crosses.
  constructor({ places, names, marks, unused, values, rules, stack, shine, width }) {
    Object.assign(this, { width, places, names, marks, values, stack });
    this.size = places.length;
    this.everything = this.optionsIn(marks) & ~this.optionsIn(unused);
    this.blank = this.optionsIn(CROSS);
    this.inks = [...this.marksIn(this.everything & ~this.blank)];
    this.rules = rules.map(([kind, tier, says, fails, slots, parameters, fields, clues, name]) => {
      return { kind, tier, says, fails, slots, parameters, fields, clues, name };
    });
    this.plainRules = this.rules.filter((rule) => rule.tier === 0);
    this.watchers = range(this.size + 1).map(() => []);
    for (const rule of this.rules) for (const slot of rule.slots) this.watchers[slot].push(rule);
    this.peers = range(this.size).map((slot) => {
      const units = this.watchers[slot].filter((rule) => rule.kind === "different");
      return [...new Set(units.flatMap((rule) => rule.slots))].filter((peer) => peer !== slot);
    });
    this.beams = range(this.size).map((slot) => {
      const isOwn = ({ kind, parameters, slots }) =>
        shine && kind === "count" && parameters[3] && slots.at(-1) === slot;
      return this.watchers[slot].find(isOwn)?.slots ?? [];
    });
    this.ends = places.map((place) => (place[0] === "cell" ? [] : endsOf(place).map(String)));
    this.ends.forEach(([from, to], slot) =>
      this.#joins.set(`${from} ${to}`, slot).set(`${to} ${from}`, slot),
    );
  }

  optionsIn(marks) {
    return [...this.marks].reduce((all, mark, bit) => all | (marks.includes(mark) << bit), 0);
  }

  marksIn(options) {
    return [...this.marks].filter((_, bit) => (options >> bit) & 1).join("");
  }

  // The options that a player's mark leaves open.
  meaningOf(mark) {
    const option = this.optionsIn(mark);
    return this.stack && option !== this.blank ? this.everything & -option : option;
  }

  valuesOf(options, isPlural, slot) {
    const wordsFor = (mark) =>
      this.values[`${this.places[slot]?.[0]} ${mark}`] ?? this.values[mark];
    return [...this.marksIn(options)].map((mark) => wordsFor(mark)?.[Number(isPlural)] ?? mark);
  }

  cellName(cell) {
    return cellName(Math.floor(cell / this.width) + 1, (cell % this.width) + 1);
  }

  named(slots, joint) {
    const names = slots.map((slot) => this.names[slot]);
    return listed(names, joint);
  }

  saying(slot, option) {
    const [marks] = this.valuesOf(option, false, slot);
    return phrase("{places} is {marks}", { places: this.names[slot], marks });
  }

  // The slot of the line between two points, if there is one.
  between(from, to) {
    return this.#joins.get(`${from} ${to}`);
  }

  // The rule of a clue that these lines alone would break; best, one that they don't touch.
  unmetBy(lines) {
    const position = new Position(this);
    for (const slot of lines) position.narrow(slot, ON);
    const finished = position.finished();
    const unmet = this.plainRules.filter(
      (rule) => rule.clues.length && rule.fields.cell && finished.breaks(rule).length,
    );
    const isApart = (rule) => rule.slots.every((slot) => finished.placed[slot] !== ON);
    return unmet.find(isApart) ?? unmet[0];
  }

  // The open slots that these marks' ink rules out by itself, as a star does those round it.
  crossedBy(entries) {
    const inks = entries.map((entry) => (partsOf(entry).mark === CROSS ? "" : entry));
    const position = Position.of(this, inks);
    return this.plainRules
      .filter(({ kind, slots }) => kind === "count" && slots.some((at) => position.isInked(at)))
      .flatMap((rule) => position.movesOf(rule).flatMap(({ keeps }) => keeps))
      .filter(([slot, keep]) => position.decides(slot, keep) === this.blank)
      .map(([slot]) => slot);
  }

  // `done` are the clues that need no more marks. Crosses are never needed.
  review(entries) {
    const position = Position.of(this, entries, { seesPeers: false });
    const finished = position.finished();
    const unmet = this.plainRules.filter((rule) => finished.breaks(rule).length);
    // If all else is met, nothing more will be drawn to join what is apart.
    const judged = unmet.every(({ kind }) => kind === "connected") ? finished : position;
    const clashes = this.plainRules.flatMap((rule) =>
      judged.breaks(rule).map(({ facts, blame }) => ({
        text: () => sentence(phrase(rule.fails, { ...rule.fields, ...facts?.() })),
        clues: rule.clues,
        blame: blame ?? rule.slots.filter((slot) => position.isInked(slot)),
      })),
    );
    const isTouched = ({ slots }) =>
      slots.some((slot) => position.isInked(slot)) || !position.openIn(slots).length;
    const touched = this.plainRules.filter(isTouched).flatMap(({ clues }) => clues);
    const done = new Map(touched.map((clue) => [String(clue), clue]));
    const unfinished = this.plainRules.filter(({ slots }) => finished.openIn(slots).length);
    for (const clue of [...unmet, ...unfinished].flatMap(({ clues }) => clues))
      done.delete(String(clue));
    const isSolved = !unmet.length && finished.placed.every(Boolean);
    return { clashes, done: [...done.values()], isSolved };
  }
}

// By slot, the `options` that are left, and the one that is `placed`, or 0.
export class Position {
  constructor(network, from) {
    this.network = network;
    this.options =
      from?.options.slice() ?? new Int32Array(network.size + 1).fill(network.everything);
    this.placed = from?.placed.slice() ?? new Int32Array(network.size + 1);
    this.options[network.size] = this.placed[network.size] = OFF;
  }

  // With `seesPeers`, it also knows what digits and hints have ruled out.
  static of(network, entries, { seesPeers = true } = {}) {
    const position = new Position(network);
    entries.map(partsOf).forEach(({ mark, gone }, slot) => {
      const left = seesPeers && !(mark && gone.includes(mark)) ? ~network.optionsIn(gone) : -1;
      const options = (mark ? network.meaningOf(mark) : position.options[slot]) & left;
      if (mark && options === lowestOf(options)) position.place(slot, options, seesPeers);
      else position.options[slot] = options;
    });
    return position;
  }

  copy() {
    return new Position(this.network, this);
  }

  place(slot, option, seesPeers = true) {
    this.options[slot] = this.placed[slot] = option;
    if (!seesPeers) return;
    const { peers, beams } = this.network;
    for (const peer of this.openIn(peers[slot])) this.options[peer] &= ~option;
    if (option === ON) for (const lit of this.openIn(beams[slot])) this.place(lit, OFF);
  }

  // The option that this would leave in an open slot, if it leaves just one; or else 0.
  decides(slot, keep) {
    const left = this.options[slot] & keep;
    return this.placed[slot] || bitsOf(left).length !== 1 ? 0 : left;
  }

  // The option that a player would draw for it, if that is more than a cross; or else 0.
  inks(slot, keep) {
    const { blank, stack } = this.network;
    const least = lowestOf(this.options[slot] & keep);
    if (stack) return least > lowestOf(this.options[slot]) ? least : 0;
    return this.decides(slot, keep) & ~blank;
  }

  narrow(slot, keep) {
    const option = this.decides(slot, keep);
    if (option) this.place(slot, option);
    else this.options[slot] &= keep;
  }

  openIn(slots) {
    return slots.filter((slot) => !this.placed[slot]);
  }

  isInked(slot) {
    const { size, blank, stack } = this.network;
    return slot < size && Boolean(this.placed[slot] || stack) && !(this.options[slot] & blank);
  }

  // With nothing more drawn in what is open, in a puzzle that has crosses.
  finished() {
    const position = this.copy();
    const { blank, size } = this.network;
    for (const slot of blank ? this.openIn(range(size)) : [])
      position.place(slot, this.isInked(slot) ? lowestOf(this.options[slot]) : blank);
    return position;
  }

  breaks(rule) {
    return KINDS[rule.kind](rule, this).filter((move) => !move.keeps);
  }

  // Those of a move's keeps that are news.
  news(keeps = []) {
    return keeps.filter(
      ([slot, keep]) =>
        !this.placed[slot] && (this.options[slot] & ~keep || bitsOf(keep).length === 1),
    );
  }

  movesOf(rule) {
    return KINDS[rule.kind](rule, this)
      .map((move) => ({ reads: rule.slots, ...move, rule, keeps: this.news(move.keeps) }))
      .filter((move) => move.keeps.length);
  }
}
