// The board on which cells take digits.

import { Board } from "./board.js";
import { numeral, range, rectangle, svg } from "./dom.js";
import { PENCIL, edited, partsOf } from "./entries.js";
import { tr } from "./language.js";

export class DigitBoard extends Board {
  byTouch = tr("Tap a cell, then a digit. With the pencil on, digits are small notes.");
  byMouse = tr(
    "Choose a cell, then a digit. With the pencil on, digits are small notes. Keys: the arrows " +
      "move; type a digit; Space turns the pencil on and off; Backspace erases.",
  );
  leastCell = 30;
  needsCursor = true;
  #notes;

  constructor(data, network) {
    super(data, network);
    const [, y, x] = this.places[Math.max(0, data.givens.indexOf("?"))];
    this.cursor = [x, y];
    this.#notes = layoutOfNotes(this.inks.length, data.writing);
    this.tools = [
      ...this.inks.map((digit) => ({ digit, name: digit })),
      { digit: "", label: tr("Erase"), icon: "erase" },
      { mark: PENCIL, name: tr("Pencil"), icon: "pencil", span: 2 },
    ];
  }

  // A note that a digit nearby rules out is only hidden, and is back once that is erased.
  shown(entries, slot) {
    const { mark, notes = "" } = partsOf(entries[slot]);
    if (mark || !notes) return mark;
    const taken = this.network.peers[slot].map((peer) => partsOf(entries[peer]).mark);
    return PENCIL + [...notes].filter((digit) => !taken.includes(digit)).join("");
  }

  drawEntry(slot, entry) {
    const { mark, notes } = partsOf(entry);
    return mark
      ? numeral("entered", this.middles[slot], mark, this.data.writing[3] < 0.8 ? 0.93 : 1.08)
      : this.drawCandidates(slot, notes);
  }

  drawCandidates(slot, digits) {
    const { columns, rows, scale } = this.#notes;
    const [left, top, width, height] = this.data.writing;
    const [, y, x] = this.places[slot];
    const notes = [...digits].map((digit) => {
      const index = this.inks.indexOf(digit);
      const point = [
        x + left + (width * ((index % columns) + 0.5)) / columns,
        y + top + (height * (Math.floor(index / columns) + 0.5)) / rows,
      ];
      return numeral("note", point, digit, scale);
    });
    return svg("g", { class: "notes", "data-slot": slot }, notes);
  }

  drawFocus(entries) {
    const here = this.slotOf(this.cursor);
    const shade = (kind) => (slot) => rectangle(kind, this.areasOf(this.places[slot])[0]);
    const { mark } = partsOf(entries[here]);
    const same = range(entries.length).filter(
      (slot) => this.inks.includes(mark) && partsOf(entries[slot]).mark === mark,
    );
    return [...this.network.peers[here].map(shade("related")), ...same.map(shade("same"))];
  }

  useTool(game, { digit, mark }) {
    if (mark) game.tool = game.tool === PENCIL ? undefined : PENCIL;
    else this.#enter(game, digit);
  }

  #enter(game, digit) {
    const slot = this.slotOf(this.cursor);
    const entry = game.entries[slot];
    const { mark, notes = "" } = partsOf(entry);
    if (digit && game.tool === PENCIL) {
      const kept = this.inks.filter((each) => notes.includes(each) !== (each === digit)).join("");
      game.set(slot, edited(entry, { mark: "", notes: kept || undefined }));
    } else
      game.set(slot, digit || mark ? edited(entry, { mark: mark === digit ? "" : digit }) : "");
  }

  // It draws nothing, so a drag is left to move the board.
  press(game, point) {
    this.cursor = this.cellAt(point) ?? this.cursor;
  }

  key(game, { key, step }) {
    if (step) this.moveCursor(step);
    else if (key === " ") this.useTool(game, { mark: PENCIL });
    else if (this.inks.includes(key)) this.#enter(game, key);
    else if (["BACKSPACE", "DELETE", "0"].includes(key)) this.#enter(game, "");
    else return false;
    return true;
  }
}

// The rows and columns in which notes are largest, in the part of a cell that is free to write in.
function layoutOfNotes(total, [, , width, height]) {
  const side = Math.ceil(Math.sqrt(total));
  const layouts = range(side).map((more) => {
    const [columns, rows] = [side + more, Math.ceil(total / (side + more))];
    const scale = Math.min(1.7 / side, (1.94 * height) / rows, (2.9 * width) / columns);
    return { columns, rows, scale };
  });
  return layouts.sort((first, second) => second.scale - first.scale)[0];
}
