// Drawing regions and cages. A cage's target is kept under its first cell.

import { range } from "../player/dom.js";
import { piecesOf } from "../player/lists.js";
import { SIDES, plus } from "../player/points.js";
import { Mode, isRightClick } from "./mode.js";

const NONE = -1;
const SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷" };

// By number, the cells of each group in reading order.
function groupsIn(rows) {
  const groups = new Map();
  rows.forEach((row, y) =>
    row.forEach((number, x) => groups.set(number, [...(groups.get(number) ?? []), [x, y]])),
  );
  groups.delete(NONE);
  return groups;
}

const newNumberIn = (rows) => 1 + Math.max(...rows.flat());
const keyOfCage = ([[x, y]]) => `cage,${y},${x}`;

// Each piece of these groups but the first becomes one of its own.
function separate(rows, numbers) {
  for (const number of numbers) {
    const cells = new Map((groupsIn(rows).get(number) ?? []).map((cell) => [String(cell), cell]));
    const beside = (key) => SIDES.map((side) => String(plus(cells.get(key), side)));
    for (const piece of piecesOf(cells.keys(), beside).slice(1)) {
      const own = newNumberIn(rows);
      for (const [x, y] of piece.map((key) => cells.get(key))) rows[y][x] = own;
    }
  }
}

// Cages that lack a target take the answer's. Gives whether any did.
export function fillTargets(desk, offers) {
  const lacks = (key) => key.startsWith("cage") && !parseInt(desk.draft.clues[key]);
  const keys = Object.keys(offers).filter((key) => lacks(key) && parseInt(offers[key][0]));
  if (!keys.length || desk.isInGesture) return false;
  for (const key of keys) desk.setClue(key, offers[key][0]);
  return true;
}

export class RegionMode extends Mode {
  name = "Regions";
  kind = "region";
  help =
    "Drag from a cell to spread its region, or press Shift and an arrow. " +
    "A right drag, or N, starts a new region.";

  // Groups are drawn round the answer, once there is one.
  get showsAnswer() {
    return Object.keys(this.view.offers).length > 0;
  }

  get rows() {
    return this.desk.draft.groups[this.kind];
  }

  // The cells of the group at the cursor.
  get chosen() {
    return groupsIn(this.rows).get(this.rows[this.cursor[1]][this.cursor[0]]) ?? [];
  }

  // `numberFor` gives a trail's group, from the one that it starts in.
  paint(trail, numberFor) {
    const { rows } = this;
    const images = trail.map((cell) => this.desk.imagesOf(cell));
    const touched = new Set();
    for (const image of range(images[0].length).reverse()) {
      const cells = images.map((each) => each[image]);
      const number = numberFor(rows[cells[0][1]][cells[0][0]]);
      for (const [x, y] of cells) {
        if (rows[y][x] !== number) touched.add(rows[y][x]);
        rows[y][x] = number;
      }
    }
    separate(rows, touched);
  }

  spread(trail) {
    this.paint(trail, (number) => (number === NONE ? newNumberIn(this.rows) : number));
  }

  setApart(trail) {
    this.paint(trail, () => newNumberIn(this.rows));
  }

  press(start, mark) {
    const first = this.view.board.cellAt(start);
    if (!first) return undefined;
    const trail = [first];
    return (point) => {
      this.moveTo(point.map(Math.floor));
      for (const axis of [0, 1])
        while (trail.at(-1)[axis] !== this.cursor[axis]) {
          const last = trail.at(-1);
          trail.push(last.with(axis, last[axis] + Math.sign(this.cursor[axis] - last[axis])));
        }
      if (isRightClick(mark)) this.setApart(trail);
      else if (trail.length > 1) this.spread(trail);
    };
  }

  key({ key, step, shiftKey }) {
    const from = this.cursor;
    if (step) this.step(step);
    if (step && shiftKey) this.spread([from, this.cursor]);
    else if (key.toUpperCase() === "N") this.setApart([from]);
    else return Boolean(step);
    return true;
  }
}

export class CageMode extends RegionMode {
  name = "Cages";
  kind = "cage";
  help =
    "Drag from a free cell for a new cage, or from a cage to spread it; then type its target. " +
    "Backspace takes back a digit. A right click frees a cell, and Delete the whole cage.";

  get buttons() {
    const { operations } = this.view.inputs;
    return [
      ...[..."1234567890", ...(operations[1] ? operations : "")].map((key) => ({
        name: SIGNS[key] ?? key,
        key,
      })),
      { name: "Erase", key: "Backspace" },
      { name: "Remove the cage", key: "Delete" },
    ];
  }

  // A target follows its cage, unless it takes two cells and the cage no longer has two. With an
  // answer, only the operation follows a cage that has changed.
  paint(trail, numberFor) {
    const { clues } = this.desk.draft;
    const was = groupsIn(this.rows);
    const keys = [...was].map(([number, cells]) => [number, keyOfCage(cells)]);
    const labels = new Map(keys.map(([number, key]) => [number, clues[key]]));
    for (const [, key] of keys) delete clues[key];
    super.paint(trail, numberFor);
    for (const [number, cells] of groupsIn(this.rows)) {
      let label = labels.get(number);
      if (this.showsAnswer && String(was.get(number)) !== String(cells))
        label = label?.replace(/\d+/, "0");
      if (!/[-/]/.test(label) || cells.length === 2) this.desk.setClue(keyOfCage(cells), label);
    }
  }

  setApart(trail) {
    this.paint(trail, () => NONE);
  }

  get #label() {
    return /(\d*)(.*)/.exec(this.desk.draft.clues[keyOfCage(this.chosen)] ?? "").slice(1);
  }

  #takeBack() {
    if (!this.chosen.length) return;
    const [target, operation] = this.#label;
    if (!Number(target)) this.remark = "It has no target. Delete removes the cage.";
    this.typed = target.slice(0, -1);
    this.desk.setClue(keyOfCage(this.chosen), (this.typed || (operation && "0")) + operation);
  }

  key(pressed) {
    const key = pressed.key === "x" ? "*" : pressed.key;
    const isOperation = this.view.inputs.operations.slice(1) && SIGNS[key];
    if (key === "Delete") {
      if (this.chosen.length) this.setApart(this.chosen);
      this.typed = "";
    } else if (key === "Backspace") this.#takeBack();
    else if (/^\d$/.test(key) || isOperation) {
      if (!this.chosen.length) this.spread([this.cursor]);
      const at = keyOfCage(this.chosen);
      const [target, operation] = this.#label;
      // A target that the cage can't make is still the one that was meant, and the verdict says so.
      const most = this.view.inputs.operations[1] ? 1e12 : 999;
      if (!isOperation) this.desk.setClue(at, this.number(key, (n) => n > most) + operation);
      else if ("+*".includes(key) || this.chosen.length === 2) {
        this.desk.setClue(at, ((!this.showsAnswer && target) || "0") + key);
        this.typed = "";
      }
    } else return super.key(pressed);
    return true;
  }
}
