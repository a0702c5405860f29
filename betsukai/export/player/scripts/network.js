// A puzzle's rules, and what they say of a position: its clashes, and whether it is solved.

import { KINDS, OFF, ON, bitsOf } from "./constraints.js";
import { range } from "./dom.js";
import { CROSS, partsOf } from "./entries.js";
import { sentence } from "./words.js";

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

  constructor({ places, names, marks, unused, values, rules }) {
    Object.assign(this, { places, names, marks, values });
    this.size = places.length;
    this.everything = this.optionsIn(marks) & ~this.optionsIn(unused);
    this.blank = this.optionsIn(CROSS);
    this.rules = rules.map(([kind, tier, says, fails, slots, parameters, fields, clues]) => {
      return { kind, tier, says, fails, slots, parameters, fields, clues };
    });
    this.plainRules = this.rules.filter((rule) => rule.tier === 0);
    this.watchers = range(this.size + 1).map(() => []);
    for (const rule of this.rules) for (const slot of rule.slots) this.watchers[slot].push(rule);
    this.peers = range(this.size).map((slot) => {
      const units = this.watchers[slot].filter((rule) => rule.kind === "different");
      return [...new Set(units.flatMap((rule) => rule.slots))].filter((peer) => peer !== slot);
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

  valuesOf(options, isPlural) {
    return [...this.marksIn(options)].map((mark) => this.values[mark]?.[Number(isPlural)] ?? mark);
  }

  saying(slot, option) {
    return `${this.names[slot]} is ${this.valuesOf(option)[0]}`;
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

  // `done` are the rules that need no more marks. Crosses are never needed.
  review(entries) {
    const position = Position.of(this, entries, { seesPeers: false });
    const finished = position.finished();
    const clashes = this.plainRules.flatMap((rule) =>
      position.breaks(rule).map(({ facts, blame }) => ({
        text: () => sentence(rule.fails, { ...rule.fields, ...facts?.() }),
        clues: rule.clues,
        blame: blame ?? rule.slots.filter((slot) => position.isInked(slot)),
      })),
    );
    const done = this.plainRules.filter((rule) => !finished.breaks(rule).length);
    const isSolved = done.length === this.plainRules.length && finished.placed.every(Boolean);
    const isTouched = ({ slots }) =>
      slots.some((slot) => position.isInked(slot)) || !position.openIn(slots).length;
    return { clashes, done: done.filter(isTouched), isSolved };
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
      if (mark) position.place(slot, network.optionsIn(mark), seesPeers);
      else if (seesPeers) position.options[slot] &= ~network.optionsIn(gone);
    });
    return position;
  }

  copy() {
    return new Position(this.network, this);
  }

  place(slot, option, seesPeers = true) {
    this.options[slot] = this.placed[slot] = option;
    if (seesPeers)
      for (const peer of this.openIn(this.network.peers[slot])) this.options[peer] &= ~option;
  }

  // The option that this would leave in an open slot, if it leaves just one; or else 0.
  decides(slot, keep) {
    const left = this.options[slot] & keep;
    return this.placed[slot] || bitsOf(left).length !== 1 ? 0 : left;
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
    return slot < this.network.size && ![0, this.network.blank].includes(this.placed[slot]);
  }

  // With all that is open crossed out, in a puzzle that has crosses.
  finished() {
    const position = this.copy();
    const { blank, size } = this.network;
    if (blank) for (const slot of this.openIn(range(size))) position.place(slot, blank);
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
