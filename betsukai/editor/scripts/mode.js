// What the modes of editing share.
//
// A mode has a `name`, its `help`, the `buttons` to show, and a board's `press` and `key`.

import { clamp } from "../player/dom.js";
import { CROSS } from "../player/entries.js";
import { cellKey } from "./desk.js";

export const ERASERS = ["Backspace", "Delete"];
export const isRightClick = (mark) => mark === CROSS;

export class Mode {
  typed = ""; // since the cursor last moved

  constructor(desk, view) {
    Object.assign(this, { desk, view });
  }

  get buttons() {
    return [];
  }

  get cursor() {
    return this.view.cursor;
  }

  moveTo(cell) {
    const { width, height } = this.desk.draft;
    this.view.cursor = [clamp(cell[0], 0, width - 1), clamp(cell[1], 0, height - 1)];
    this.typed = "";
  }

  step(by) {
    this.moveTo(this.cursor.map((value, axis) => value + by[axis]));
  }

  cursorArea() {
    return [...this.cursor, 1, 1];
  }

  // The digits typed so far with one more, or that one alone if they would be too many.
  number(digit, isTooLong) {
    const longer = String(Number(this.typed + digit));
    return (this.typed = isTooLong(longer) ? digit : longer);
  }

  // The key of the sign whose place is near a point, if any is.
  signAt(point) {
    if (!this.view.inputs.hasSigns) return undefined;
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
    else if (key === " " || key === "Enter") this.toggle(cellKey(this.cursor));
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
