// What the modes of editing share.
//
// A mode has a `name`, its `help`, the `buttons` to show, and a board's `press` and `key`.

import { CROSS } from "../player/entries.js";
import { minus, nearestCell, plus } from "../player/points.js";
import { cellKey } from "./desk.js";

const SIDES = { "0,-1": "top", "0,1": "bottom", "-1,0": "left", "1,0": "right" };
export const ERASERS = ["Backspace", "Delete"];
export const isRightClick = (mark) => mark === CROSS;

export class Mode {
  typed = ""; // since the cursor last moved
  remark = ""; // on the last key, if that did not do as it seems to

  constructor(desk, view) {
    Object.assign(this, { desk, view });
  }

  get buttons() {
    return [];
  }

  get cursor() {
    return this.takesMargins ? this.view.cursor : nearestCell(this.view.cursor, this.desk.draft);
  }

  moveTo(cell) {
    const isInMargin = this.takesMargins && this.#marginAt(cell);
    this.view.cursor = isInMargin ? cell : nearestCell(cell, this.desk.draft);
    this.typed = "";
  }

  // The key of the cursor's place, if that is in a margin.
  get marginKey() {
    return this.#marginAt(this.cursor);
  }

  #marginAt(cell) {
    const [column, row] = nearestCell(cell, this.desk.draft);
    const side = SIDES[minus(cell, [column, row])];
    return this.view.inputs.sides?.includes(side) ? `${side} margin,${row},${column}` : undefined;
  }

  // Gives whether a point is on a clue's place in a margin. If so, the cursor goes there.
  chooseMargin(point) {
    const cell = point.map(Math.floor);
    if (!this.takesMargins || !this.#marginAt(cell)) return false;
    this.moveTo(cell);
    return true;
  }

  step(by) {
    this.moveTo(plus(this.cursor, by));
  }

  cursorArea() {
    return [...this.cursor, 1, 1];
  }

  // The digits typed so far with one more, or that one alone if they would be too many.
  number(digit, isTooLong) {
    const longer = String(Number(this.typed + digit));
    if (!this.typed || !isTooLong(longer)) return (this.typed = longer);
    this.remark = `${longer} is too large here, so ${digit} starts a new number.`;
    return (this.typed = digit);
  }

  // The key of the sign whose place is near a point, if any is.
  signAt(point) {
    if (!this.view.inputs.signs) return undefined;
    const { width, height } = this.desk.draft;
    const [across, down] = point.map((value) => Math.abs(value - Math.round(value)));
    const [x, y] = point.map((value, n) =>
      across < down === !n ? Math.round(value) - 1 : Math.floor(value),
    );
    const isInside = Math.min(x, y) >= 0 && (across < down ? x < width - 1 : y < height - 1);
    if (Math.min(across, down) > 0.17 || !isInside) return undefined;
    return `${across < down ? "right" : "below"},${y},${x}`;
  }

  key({ key, step }) {
    if (step) this.step(step);
    else if (key === " " || key === "Enter") this.toggle(this.marginKey ?? cellKey(this.cursor));
    else return false;
    return true;
  }
}

export class LockMode extends Mode {
  name = "Lock";
  help = "Click or drag over the cells that Repair and Trim must leave as they are.";

  toggle(key, isOn = !this.desk.locked.has(key)) {
    this.desk.locked[isOn ? "add" : "delete"](key);
    this.desk.keep();
    this.view.onLock();
  }

  press(start) {
    const first = this.view.board.cellAt(start);
    if (!first) return undefined;
    const isOn = !this.desk.locked.has(cellKey(first));
    return (point) => {
      this.moveTo(point.map(Math.floor));
      this.toggle(cellKey(this.cursor), isOn);
    };
  }
}
