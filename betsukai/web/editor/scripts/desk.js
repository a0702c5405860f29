// The draft in hand, and its history. `betsukai/web/editor/draft.py` says what a draft holds.
//
// Each step of the history belongs to a *sheet*, as `saving.py` and `recovery.py` have it.
// A gesture changes `draft` in place. Then it is committed as one step of undo, or abandoned.

import { ask } from "./server.js";

const STORED = `betsukai:editor:${location.pathname}`;
const MOST_STEPS = 100; // each way
const MOST_CHARACTERS = 1_200_000; // which the browser and the server both take

const newName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

const inOrder = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
const textOf = (draft) => JSON.stringify(draft, inOrder);

export const cellKey = ([x, y]) => `cell,${y},${x}`;
export const placeOf = (key) => key.split(",").map((part, n) => (n ? Number(part) : part));

const IMAGES = {
  none: () => [],
  mirror: (x, y, right) => [[right - x, y]],
  "half-turn": (x, y, right, foot) => [[right - x, foot - y]],
  "quarter-turn": (x, y, right, foot) =>
    right === foot
      ? [
          [right - y, x],
          [right - x, foot - y],
          [y, foot - x],
        ]
      : [],
};

export class Desk {
  // A reload goes on from what the tab has stored, and anything else from the server's desk.
  constructor(kept, onChange) {
    const stored = JSON.parse(sessionStorage.getItem(STORED));
    const { steps, at, saved, seen, symmetry, locked } = stored ?? kept;
    Object.assign(this, { at, seen, symmetry, onChange });
    this.locks = new Map(locked.map(([sheet, keys]) => [sheet, new Set(keys)]));
    this.tab = stored?.tab ?? newName();
    this.sheets = steps.map(([sheet]) => sheet);
    this.texts = steps.map(([, draft]) => textOf(draft));
    this.saved = saved;
    this.recovery = stored || !kept.isKept ? "" : kept.hasChanged ? "changed" : "kept";
    this.abandon();
  }

  get sheet() {
    return this.sheets[this.at];
  }

  // The keys of the cells that a repair must leave alone.
  get locked() {
    if (!this.locks.has(this.sheet)) this.locks.set(this.sheet, new Set());
    return this.locks.get(this.sheet);
  }

  get isSaved() {
    return this.texts[this.at] === textOf(this.saved[this.sheet]);
  }

  get isInGesture() {
    return textOf(this.draft) !== this.texts[this.at];
  }

  // The cell, and then where the symmetry takes it.
  imagesOf([x, y]) {
    const { width, height } = this.draft;
    return [[x, y], ...IMAGES[this.symmetry](x, y, width - 1, height - 1)];
  }

  setClue(key, token) {
    if (token && token !== ".") this.draft.clues[key] = token;
    else delete this.draft.clues[key];
  }

  commit(draft = this.draft, sheet = this.sheet) {
    const text = textOf(draft);
    if (text === this.texts[this.at] && sheet === this.sheet) return;
    this.texts.splice(this.at + 1, Infinity, text);
    this.sheets.splice(this.at + 1, Infinity, sheet);
    this.travel(1);
  }

  // Another puzzle, which must not be saved over the last one's file.
  begin(draft) {
    this.commit(draft, newName());
  }

  // As part of the step in hand.
  amend() {
    this.texts[this.at] = textOf(this.draft);
    this.onChange();
    this.store();
  }

  abandon() {
    this.draft = JSON.parse(this.texts[this.at]);
  }

  travel(steps) {
    if (!this.texts[this.at + steps]) return;
    this.at += steps;
    this.abandon();
    this.onChange();
    this.store();
  }

  // Takes back a draft that the server would not have, with no way to redo it.
  retract() {
    if (this.at === this.texts.length - 1 && this.at) {
      this.travel(-1);
      this.texts.pop();
      this.sheets.pop();
      this.store();
    }
  }

  noteSaved(sheet, draft, seen) {
    this.saved[sheet] = draft;
    this.seen[sheet] = seen;
    return this.keep();
  }

  // With as much of the history as there is room for. The drafts are JSON already.
  #asJson() {
    const reach = Math.min(MOST_STEPS, Math.floor(MOST_CHARACTERS / 2 / this.#longest()) - 1);
    const first = Math.max(0, this.at - Math.max(reach, 0));
    const steps = this.texts
      .slice(first, this.at + 1 + Math.max(reach, 0))
      .map((text, n) => `[${JSON.stringify(this.sheets[first + n])},${text}]`);
    const { saved, seen, symmetry, tab } = this;
    const locked = [...this.locks].map(([sheet, keys]) => [sheet, [...keys]]);
    const rest = { at: this.at - first, saved, seen, symmetry, tab, locked };
    return `{"steps":[${steps}],${JSON.stringify(rest).slice(1)}`;
  }

  #longest() {
    return Math.max(...this.texts.slice(-2 * MOST_STEPS).map((text) => text.length));
  }

  // For a reload.
  store() {
    try {
      sessionStorage.setItem(STORED, this.#asJson());
    } catch {
      sessionStorage.removeItem(STORED);
    }
  }

  // For a restart too. If the server has gone, the next change says so.
  keep() {
    this.store();
    return ask("keep", { tab: this.tab, desk: JSON.parse(this.#asJson()) }).catch(() => {});
  }
}
