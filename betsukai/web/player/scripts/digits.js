// The board on which cells take digits.

import { numeral, path, range, svg } from "./dom.js";
import { PENCIL, edited, partsOf } from "./entries.js";
import { tr } from "./language.js";
import { Position } from "./network.js";
import { cellOf } from "./points.js";
import { waysToMake } from "./sums.js";
import { WritingBoard, markAt } from "./writing.js";

const BRACKET = 0.2; // the arm of a corner of the cursor
const LONGEST_SPELT = 32; // in letters; a longer list of sums leaves out its plus signs

export class DigitBoard extends WritingBoard {
  byTouch = tr(
    "Tap a cell, then a digit. With the pencil on, digits are small notes. Drag over several " +
      "cells, or turn on Select, to give them all a note.",
  );
  byMouse = tr(
    "Choose a cell, then a digit. With the pencil on, digits are small notes. Drag, or hold " +
      "Shift, to choose several cells for a note. Keys: the arrows move; type a digit; Space " +
      "turns the pencil on and off; Backspace erases.",
  );
  isSelecting = false; // whether a tap adds a cell to those that are chosen
  #hasChosen = false;
  #notes;

  constructor(data, network) {
    super(data, network);
    this.#notes = layoutOfNotes(this.inks.length, data.writing);
    const open = new Position(network);
    this.hasSums = network.plainRules.some((rule) => waysToMake(rule, open));
    this.tools = [
      ...this.inks.map((digit) => ({ digit, name: digit })),
      ...this.tools,
      { name: tr("Candidates"), icon: "candidates", act: (game) => this.#fillInNotes(game) },
      {
        name: tr("Select"),
        icon: "select",
        act: (game) => this.#toggleSelecting(game),
        isOn: () => this.isSelecting,
      },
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

  notePoint(slot, digit) {
    const { columns, rows } = this.#notes;
    const [left, top, width, height] = this.data.writing;
    const [[, y, x], index] = [this.places[slot], this.inks.indexOf(digit)];
    return [
      x + left + (width * ((index % columns) + 0.5)) / columns,
      y + top + (height * (Math.floor(index / columns) + 0.5)) / rows,
    ];
  }

  drawCandidates(slot, digits) {
    const notes = [...digits].map((digit) =>
      numeral("note", this.notePoint(slot, digit), digit, this.#notes.scale),
    );
    return svg("g", { class: "notes", "data-slot": slot }, notes);
  }

  drawFocus(entries, game) {
    const chosen = this.#chosen(game);
    const [here] = chosen.length > 1 ? [] : chosen;
    const { mark } = partsOf(entries[here] ?? "");
    const same = range(entries.length).filter(
      (slot) => this.inks.includes(mark) && partsOf(entries[slot]).mark === mark,
    );
    return [
      ...this.drawTints("related", this.network.peers[here] ?? []),
      ...this.drawTints("same", same),
      ...this.drawTints("selected", chosen),
    ];
  }

  // Only its corners, as a sign may stand in the middle of a side.
  drawCursor() {
    const corners = [0, 1].flatMap((right) => [0, 1].map((down) => [right, down]));
    const brackets = corners.map(([right, down]) => {
      const [across, along] = [right, down].map((isFar) => (isFar ? -BRACKET : BRACKET));
      return `M${this.cursor[0] + right + across} ${this.cursor[1] + down}h${-across}v${along}`;
    });
    return [path("cursor", brackets.join(""))];
  }

  // A line for each cage or run of the chosen cell, such as "17 = 8+9".
  sumsAtCursor({ entries }) {
    if (!this.hasSums || !this.#hasChosen) return "";
    const { network } = this;
    const rules = network.watchers[this.slotOf(this.cursor)].filter(({ tier }) => tier === 0);
    const position = Position.of(network, entries);
    const found = new Map();
    for (const rule of rules) {
      const sums = rule.slots.length > 1 && waysToMake(rule, position);
      if (sums)
        found.set(String(rule.slots), { ...sums, isAcross: rule.slots[1] - rule.slots[0] === 1 });
    }
    const made = [...found.values()].sort((one, other) => other.isAcross - one.isAcross);
    const lines = made.map(({ target, ways, isAcross }) => {
      const arrow = found.size > 1 ? (isAcross ? "→ " : "↓ ") : "";
      const spelt = ways.join(" | ") || tr("no way is left");
      const isLong = spelt.length > LONGEST_SPELT && this.inks.length < 10 && spelt.includes("+");
      return isLong
        ? `${arrow}${target}: ${ways.join(" ").replaceAll("+", "")}`
        : `${arrow}${target} = ${spelt}`;
    });
    return lines.join("\n");
  }

  useTool(game, { digit, mark, act }) {
    if (act) act(game);
    else if (mark) this.togglePencil(game);
    else this.#enter(game, digit);
  }

  // The editor's game has no selection.
  #chosen({ selection }) {
    return selection?.size ? [...selection] : [this.slotOf(this.cursor)];
  }

  #toggleSelecting({ selection }) {
    this.isSelecting = !this.isSelecting;
    selection.clear();
  }

  // Several cells can only take notes. The same digit again leaves it there, so that a double
  // click or a key that is held enters it once.
  #enter(game, digit) {
    const slots = this.#chosen(game);
    if (!digit) this.erase(game, slots);
    else if (game.tool === PENCIL || slots.length > 1) this.#note(game, slots, digit);
    else game.set(slots[0], edited(game.entries[slots[0]], { mark: digit }));
  }

  #note(game, slots, digit) {
    const { peers, names } = this.network;
    const rivalsOf = (slot) => peers[slot].filter((peer) => markAt(game, peer) === digit);
    const empty = slots.filter((slot) => !markAt(game, slot));
    const free = empty.filter((slot) => !rivalsOf(slot).length);
    const notesAt = (slot) => partsOf(game.entries[slot]).notes ?? "";
    const adds = free.some((slot) => !notesAt(slot).includes(digit));
    for (const slot of free) {
      const kept = this.inks.filter((ink) => (ink === digit ? adds : notesAt(slot).includes(ink)));
      game.set(slot, edited(game.entries[slot], { notes: kept.join("") || undefined }));
    }
    if (free.length) return;
    const blame = empty.flatMap(rivalsOf);
    const text = blame.length
      ? tr("The {digit} at {cell} rules that note out.", { digit, cell: names[blame[0]] })
      : tr("A cell with a digit takes no notes.");
    game.remark = { text: () => text, blame, clues: [] };
  }

  // The player's own digits only hide a note, so it is there again if one of them is erased.
  #fillInNotes(game) {
    const { options } = Position.of(this.network, game.givens);
    game.entries.forEach((entry, slot) => {
      const { mark, gone } = partsOf(entry);
      if (mark || this.shown(game.entries, slot).length > 1) return;
      // A table with one way bounds its cells from the start, as a region's size does.
      const left = this.network.watchers[slot]
        .filter(({ kind, slots, parameters }) => kind === "table" && !parameters[slots.length])
        .reduce(
          (bits, { slots, parameters }) => bits & parameters[slots.indexOf(slot)],
          options[slot] & ~this.network.optionsIn(gone),
        );
      game.set(slot, edited(entry, { notes: this.network.marksIn(left) }));
    });
  }

  // A tap chooses a cell, and a drag all on its way. With `adds`, they join those that are chosen.
  press(game, start, _, adds) {
    const [first, { selection }] = [this.cellAt(start), game];
    if (!first) return undefined;
    const keeps = adds || this.isSelecting;
    const earlier = keeps && this.#hasChosen ? this.#chosen(game) : [];
    this.cursor = first;
    this.#hasChosen = true;
    if (!selection) return undefined;
    return this.dragThroughCells(start, ({ nodes, hasLeft }) => {
      const slots = nodes.map((cell) => this.slotOf(cell));
      selection.clear();
      for (const slot of [...earlier, ...slots]) selection.add(slot);
      if (!hasLeft && earlier.length > 1 && earlier.includes(slots[0])) selection.delete(slots[0]);
      if (!selection.has(slots.at(-1))) this.cursor = cellOf(this.places[[...selection].at(-1)]);
    });
  }

  key(game, { key, step, shiftKey, repeat }) {
    if (step) {
      const earlier = shiftKey ? this.#chosen(game) : [];
      this.moveCursor(step);
      this.#hasChosen = true;
      game.selection?.clear();
      for (const slot of [...earlier, this.slotOf(this.cursor)]) game.selection?.add(slot);
    } else if (repeat) return key === " " || this.inks.includes(key);
    else if (key === " ") this.togglePencil(game);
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
