// The draft in hand, and its history. `betsukai/editor/draft.py` says what a draft holds.
//
// A gesture changes `draft` in place. Then it is committed as one step of undo, or abandoned.

const STORED = `betsukai:editor:${location.pathname}`;
const MOST_STORED = 100;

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
  symmetry = "none";
  locked = new Set(); // the keys of the cells that a repair must leave alone

  // A reload goes on from what the tab has stored, and anything else from the server's history.
  constructor({ history, saved }, onChange) {
    const fresh = { texts: history.map(textOf), at: history.length - 1, saved: textOf(saved) };
    const { locked = [], ...state } = JSON.parse(sessionStorage.getItem(STORED)) ?? fresh;
    Object.assign(this, state, { onChange, locked: new Set(locked) });
    this.isRecovered = !sessionStorage.getItem(STORED) && history.length > 1;
    this.abandon();
  }

  get isSaved() {
    return this.texts[this.at] === this.saved;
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

  commit(draft = this.draft) {
    const text = textOf(draft);
    if (text === this.texts[this.at]) return;
    this.texts.splice(this.at + 1, Infinity, text);
    this.travel(1);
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
      this.store();
    }
  }

  noteSaved(draft) {
    this.saved = textOf(draft);
    this.store();
  }

  // If the history is too large for the browser, the draft alone may fit; the server has it too.
  store() {
    const { saved, symmetry } = this;
    for (const reach of [MOST_STORED, 0]) {
      const first = Math.max(0, this.at - reach);
      const [texts, at] = [this.texts.slice(first, this.at + 1 + reach), this.at - first];
      const state = { texts, at, saved, symmetry, locked: [...this.locked] };
      try {
        return sessionStorage.setItem(STORED, JSON.stringify(state));
      } catch {
        sessionStorage.removeItem(STORED);
      }
    }
  }
}
