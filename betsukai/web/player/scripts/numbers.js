// The boards on which cells take whole numbers, which are typed a digit at a time or dragged out.

import { layer, numeral, path, range } from "./dom.js";
import { CROSS, PENCIL, edited, partsOf } from "./entries.js";
import { tr } from "./language.js";
import { numberHint } from "./numberhints.js";
import { Areas, Chain, markOf, numberOf, numbersIn } from "./numbering.js";
import { cellOf, fromCentre, minus, pointsTo } from "./points.js";
import { WritingBoard } from "./writing.js";

const SCALES = [1.08, 0.93, 0.75, 0.6]; // of a number, by its digits
const MOST_SHOWN = 6; // notes in a cell
const DRAG_REACH = 0.42; // from a cell's centre, so that a drag can cut a corner

class NumberBoard extends WritingBoard {
  writesClues = true; // an answer shows every clue that it offers
  pause = Infinity; // in milliseconds, after which a digit starts a new number
  hintFor = numberHint;
  tools = [
    ...[..."1234567890"].map((digit) => ({ digit, name: digit, repeats: true })),
    ...this.tools,
  ];

  // Under a number, nothing else shows. A few numbers that hints have ruled out do.
  drawEntry(slot, entry) {
    const { mark, notes = "", gone } = partsOf(entry);
    if (mark) {
      const text = String(numberOf(mark));
      const scale = SCALES[Math.max(text.length, this.leastDigits) - 1];
      return numeral("entered", this.middles[slot], text, scale);
    }
    const isStruck = !notes && gone.length <= MOST_SHOWN;
    const shown = [...(isStruck ? gone : notes)].map(numberOf).sort((one, other) => one - other);
    const [[, y, x], rows] = [this.places[slot], Math.max(3, Math.ceil(shown.length / 2))];
    const texts = shown.map((number, at) => {
      const point = [x + 0.28 + 0.44 * (at % 2), y + 0.08 + (0.84 * ((at >> 1) + 0.5)) / rows];
      return numeral(isStruck ? "note struck" : "note", point, number, 1.35 / rows);
    });
    return layer("notes", texts);
  }

  drawFocus(entries) {
    const [numbers, here] = [numbersIn(entries), this.slotOf(this.cursor)];
    const kin = range(numbers.length).filter(
      (slot) => numbers[here] && numbers[slot] && this.areKin(numbers[here], numbers[slot]),
    );
    return [...this.drawTints("same", kin), ...this.drawTints("selected", [here])];
  }

  useTool(game, { digit, mark }) {
    if (digit) return this.#type(game, digit);
    game.typing = undefined;
    return mark ? this.togglePencil(game) : this.erase(game, [this.slotOf(this.cursor)]);
  }

  // A digit goes on with the number that is being typed, unless that would be too large. The game
  // remembers it, as the editor makes a new board after each change.
  #type(game, digit) {
    const [slot, time, { typing }] = [this.slotOf(this.cursor), Date.now(), game];
    const isUntouched = typing?.slot === slot && typing.after === game.entries[slot];
    const longer = isUntouched && time - typing.time < this.pause && 10 * typing.number + +digit;
    const goesOn = longer && longer <= this.inks.length;
    const [number, before] = goesOn ? [longer, typing.before] : [+digit, game.entries[slot]];
    if (!number || number > this.inks.length) return;
    const [mark, { mark: held, notes = "" }] = [markOf(number), partsOf(before)];
    if (game.tool !== PENCIL) game.set(slot, edited(before, { mark }));
    else if (!held) {
      const others = notes.includes(mark) ? notes.replace(mark, "") : notes + mark;
      game.set(slot, edited(before, { notes: others || undefined }));
    }
    game.typing = { slot, time, number, before, after: game.entries[slot] };
  }

  // A tap chooses a cell. A drag from a number goes on with it, through cells that are empty.
  press(game, start, mark) {
    const first = this.cellAt(start);
    if (!first) return undefined;
    [this.cursor, game.typing] = [first, undefined];
    const numbers = numbersIn(game.entries.map((entry, at) => entry || this.data.givens[at]));
    const slots = [this.slotOf(first)];
    const step = this.stepFrom(numbers[slots[0]], numbers, mark === CROSS);
    const numberAt = (count) => numbers[slots[0]] + step * count;
    const reach = (point) => {
      const cell = this.cellAt(point);
      if (!cell || Math.hypot(...fromCentre(point, cell)) > DRAG_REACH) return;
      const [slot, number] = [this.slotOf(cell), numberAt(slots.length)];
      const [right, down] = minus(cell, cellOf(this.places[slots.at(-1)]));
      const isNear = Math.max(Math.abs(down), Math.abs(right)) === 1;
      const touches = isNear && this.constructor.Network.touches(down, right);
      const isFree = !numbers[slot] && this.data.givens[slot] === "?";
      const fits = isFree ? this.inks[number - 1] : numbers[slot] === number;
      if (slot === slots.at(-2)) slots.pop();
      else if (fits && touches && !slots.includes(slot)) slots.push(slot);
    };
    let last = start;
    return (point) => {
      if (numbers[slots[0]]) pointsTo(point, last).forEach(reach);
      last = point;
      slots.forEach((slot, count) => {
        if (count) game.set(slot, edited(game.entries[slot], { mark: markOf(numberAt(count)) }));
      });
      this.cursor = cellOf(this.places[slots.at(-1)]);
    };
  }

  key(game, { key, step, repeat }) {
    const isDigit = /^\d$/.test(key);
    if (step) this.moveCursor(step);
    else if (repeat) return isDigit || key === " ";
    else if (isDigit) this.#type(game, key);
    else if (key === " ") this.togglePencil(game);
    else if (["BACKSPACE", "DELETE"].includes(key)) this.erase(game, [this.slotOf(this.cursor)]);
    else if (key !== "ENTER") return false;
    if (!isDigit) game.typing = undefined;
    return true;
  }
}

export class ChainBoard extends NumberBoard {
  static Network = Chain;
  leastDigits = 2;
  byTouch = tr(
    "Tap a cell, then the digits of its number. Or drag from a number to count on from it: up, " +
      "or down if the next one is there already.",
  );
  byMouse = tr(
    "Choose a cell and type its number, or drag from a number to count on. With the right " +
      "button a drag counts down. Keys: the arrows move; Enter ends a number; Space turns the " +
      "pencil on and off; Backspace erases.",
  );

  areKin(number, other) {
    return Math.abs(number - other) === 1;
  }

  stepFrom(number, numbers, isBackwards) {
    return isBackwards || numbers.includes(number + 1) || number === this.inks.length ? -1 : 1;
  }
}

export class AreaBoard extends NumberBoard {
  static Network = Areas;
  leastDigits = 1;
  pause = 1000; // as most numbers have one digit, and a second one is a correction
  byTouch = tr("Tap a cell, then the digits of its number. Or drag from a number to copy it.");
  byMouse = tr(
    "Choose a cell and type its number, or drag from a number to copy it. Keys: the arrows " +
      "move; Enter ends a number; Space turns the pencil on and off; Backspace erases.",
  );

  areKin(number, other) {
    return number === other;
  }

  stepFrom() {
    return 0;
  }

  // With walls between numbers that differ.
  drawFocus(entries) {
    const numbers = numbersIn(entries);
    const differs = (slot, near) =>
      numbers[slot] && numbers[near] && numbers[slot] !== numbers[near];
    const walls = this.places.flatMap(([, y, x], slot) => [
      x + 1 < this.width && differs(slot, slot + 1) ? `M${x + 1} ${y}v1` : "",
      differs(slot, slot + this.width) ? `M${x} ${y + 1}h1` : "",
    ]);
    return [...super.drawFocus(entries), path("parting", walls.join(""))];
  }
}
