// Drawing a variant Sudoku's rules. Each is kept as its line of typed text.

import { range } from "../player/dom.js";
import { fromCentre, isSame, minus, plus } from "../player/points.js";
import { ERASERS, Mode, isRightClick } from "./mode.js";

const REACH = 0.42; // from a cell's centre, so that a slanting drag clips no neighbour
const MOST_DIGITS = { quadruple: 4, candidates: 16 };
const LARGEST = 999;
const DRAGGED = ["line", "path", "group"]; // the anchors that take a drag, not a click
const NAMES = { difference: "white dot", ratio: "black dot" };
const HELP = {
  line: "Drag through its cells.",
  path: "Drag through its cells, from the bulb.",
  edge: "Click between two cells.",
  corner: "Click a corner, and type its digits.",
  cell: "Click a cell.",
  group: "Drag over its cells.",
  row: "Click beside the grid, and type its number.",
  diagonal: "Click beside the grid, on the side that it points to, and type its number.",
};
const MORE_HELP = {
  arrow: "Then 2 or 3 makes the bulb that long.",
  killer: "Then type its sum.",
  clone: "Then click where the first cell of the copy is.",
  candidates: "Then type its digits.",
};

const nameOf = ([x, y]) => `r${y + 1}c${x + 1}`;
const namesOf = (cells) => String(cells.map(nameOf).sort());
const isAmong = (cell, cells) => cells.some((each) => isSame(each, cell));
const stepTowards = (cell, from) => plus(from, minus(cell, from).map(Math.sign));

function cellsIn(text) {
  const cells = [];
  for (const [, dash, row, column] of text.matchAll(/(-?)r(\d+)c(\d+)/g)) {
    const cell = [column - 1, row - 1];
    if (!dash) cells.push(cell);
    while (!isSame(cells.at(-1), cell)) cells.push(stepTowards(cell, cells.at(-1)));
  }
  return cells;
}

class OfRules extends Mode {
  kindsOf(isWanted) {
    const kinds = Object.entries(this.view.inputs.rules);
    return kinds.filter(([, [anchor]]) => isWanted(anchor)).map(([kind]) => kind);
  }

  // Each as its key in the draft, its kind and its cells.
  get rules() {
    return Object.entries(this.desk.draft.clues)
      .filter(([key]) => !key.startsWith("cell,"))
      .map(([key, text]) => ({ key, kind: text.split(" ")[0], cells: cellsIn(text), text }));
  }
}

export class GridRuleMode extends OfRules {
  name = "Whole grid";
  help = "Switch on the rules that hold everywhere.";

  get buttons() {
    return this.kindsOf((anchor) => anchor === "grid").map((kind) => {
      const rule = this.rules.find((each) => each.kind === kind);
      const act = () => this.desk.setClue(rule?.key ?? `${kind},0,0`, rule ? "" : kind);
      return { name: kind, isOn: Boolean(rule), act };
    });
  }

  press() {}

  toggle() {}
}

export class RuleMode extends OfRules {
  name = "Rules";
  tool = "thermo";
  takesMargins = true;
  #held; // the rule in hand: its `kind`, `cells`, `numbers`, and its `key` once it is whole

  get #anchor() {
    return this.view.inputs.rules[this.tool][0];
  }

  get help() {
    const more = this.tool === "xv" ? "Click again for a V." : MORE_HELP[this.tool];
    return [
      HELP[this.#anchor],
      more,
      "By keys, Shift and an arrow draws, and Space ends it. A right click or Delete removes a rule.",
    ]
      .filter(Boolean)
      .join(" ");
  }

  get buttons() {
    const choose = (kind) => () => ([this.tool, this.#held] = [kind]);
    const tools = this.kindsOf((anchor) => anchor !== "grid").map((kind) => ({
      name: NAMES[kind] ?? kind,
      mark: kind,
      act: choose(kind),
    }));
    const takesNumbers = this.view.inputs.rules[this.tool][1] || this.tool === "arrow";
    const digits = [...(takesNumbers ? "1234567890" : "")].map((key) => ({ name: key, key }));
    return [...tools, ...digits, { name: "Remove", key: "Delete" }];
  }

  get chosen() {
    return this.#held?.cells ?? [];
  }

  #isOn([x, y]) {
    return Math.min(x, y) >= 0 && Math.max(x, y) < this.desk.draft.width;
  }

  // It goes into the draft once it has all that its kind needs.
  #keep() {
    const { kind, cells, numbers = [], split, key } = this.#held;
    const [anchor, takes] = this.view.inputs.rules[kind];
    const names = cells.map(nameOf);
    if (split) names.splice(split, 0, "=");
    const needsNumber = takes === "digits" || ["row", "diagonal"].includes(anchor);
    const fewest = kind === "double-arrow" ? 3 : ["line", "path"].includes(anchor) ? 2 : 1;
    const isWhole =
      cells.length >= fewest && (numbers.length || !needsNumber) && (split || kind !== "clone");
    const text = [kind, ...numbers, ...names].join(" ");
    this.desk.setClue(key, "");
    this.#held.key = isWhole ? `${text},${cells[0][1]},${cells[0][0]}` : undefined;
    if (isWhole) this.desk.setClue(this.#held.key, text);
  }

  // Takes up the rule of the tool's kind that has these cells, or a new one.
  #hold(cells) {
    const isDirected = ["x-sum", "skyscraper"].includes(this.tool);
    const rule = this.rules.find(
      (each) =>
        each.kind === this.tool &&
        namesOf(each.cells) === namesOf(cells) &&
        (!isDirected || isSame(each.cells[0], cells[0])),
    );
    const numbers = rule?.text.split(" ").filter((word) => /^\d+$/.test(word)) ?? [];
    this.#held = { kind: this.tool, cells, numbers, key: rule?.key };
    this.typed = "";
  }

  #remove(isMeant) {
    const rules = this.rules.filter(isMeant);
    const rule = rules.findLast(({ kind }) => kind === this.tool) ?? rules.at(-1);
    if (rule) this.desk.setClue(rule.key, "");
    this.#held = undefined;
  }

  // The cells that a point names for a tool that takes a click.
  #cellsAt(point) {
    const cell = point.map(Math.floor);
    const within = fromCentre(point, cell);
    const leaning = within.map((value) => (value < 0 ? -1 : 1));
    const { width } = this.desk.draft;
    const inwards = cell.map((value) => (value < 0) - (value >= width));
    const along = (way) =>
      range(width)
        .map((n) => cell.map((value, axis) => value + (n + 1) * way[axis]))
        .filter((each) => this.#isOn(each));
    const axis = Number(Math.abs(within[1]) > Math.abs(within[0]));
    const [x, y] = point.map(Math.round);
    const cells = {
      cell: () => [cell],
      edge: () => [cell, cell.with(axis, cell[axis] + leaning[axis])],
      corner: () => range(4).map((n) => [x - 1 + (n % 2), y - 1 + (n >> 1)]),
      row: () => (!inwards[0] === !inwards[1] ? [] : along(inwards)),
      diagonal: () => (this.#isOn(cell) ? [] : along(inwards.map((way, n) => way || leaning[n]))),
    }[this.#anchor]?.();
    return cells?.length && cells.every((each) => this.#isOn(each)) ? cells : undefined;
  }

  #click(point) {
    const cells = this.#cellsAt(point);
    if (!cells) return;
    this.#hold(cells);
    const { key, numbers } = this.#held;
    if (this.tool === "xv" && numbers[0] !== "5") this.#held.numbers = [key ? 5 : 10];
    else if (key && (this.#anchor === "edge" || ["odd", "even"].includes(this.tool)))
      return this.#remove((rule) => rule.key === key);
    this.#keep();
  }

  #extend(cell) {
    const { cells } = this.#held;
    const isNear = minus(cell, cells.at(-1)).every((by) => Math.abs(by) < 2);
    if (this.#anchor !== "group" && isSame(cell, cells.at(-2))) cells.pop();
    else if (!isNear) {
      const next = stepTowards(cell, cells.at(-1));
      if (isAmong(next, cells)) cells.push(cell);
      else [next, cell].forEach((each) => this.#extend(each));
    } else if (!isAmong(cell, cells)) cells.push(cell);
  }

  #copy(cells, cell) {
    const [first] = cells.toSorted((a, b) => a[1] - b[1] || a[0] - b[0]);
    const copy = cells.map((each) => plus(each, minus(cell, first)));
    if (!copy.every((each) => this.#isOn(each)) || isSame(cell, first)) return;
    Object.assign(this.#held, { cells: [...cells, ...copy], split: cells.length });
    this.#keep();
  }

  pressMargin(point) {
    this.view.cursor = point.map(Math.floor);
    this.#click(point);
  }

  press(start, mark) {
    const cell = start.map(Math.floor);
    this.view.cursor = cell;
    if (isRightClick(mark)) {
      const named = this.#cellsAt(start);
      const isMeant = ({ cells, kind }) =>
        (named && namesOf(cells) === namesOf(named)) ||
        (!["row", "diagonal"].includes(this.view.inputs.rules[kind][0]) && isAmong(cell, cells));
      return () => this.#remove(isMeant);
    }
    if (!DRAGGED.includes(this.#anchor)) return () => this.#click(start);
    if (!this.#isOn(cell)) return undefined;
    const shape = this.#held?.kind === "clone" && !this.#held.split && this.#held.cells;
    if (shape) return () => this.#copy(shape, cell);
    const cage = this.rules.find(({ kind, cells }) => kind === "killer" && isAmong(cell, cells));
    if (cage && this.tool === "killer") return () => this.#hold(cage.cells);
    this.#held = { kind: this.tool, cells: [cell] };
    this.typed = "";
    return (point) => {
      const next = point.map(Math.floor);
      const isReached = Math.hypot(...fromCentre(point, next)) < REACH;
      if (isReached && this.#isOn(next)) this.#extend((this.view.cursor = next));
      this.#keep();
    };
  }

  #type(digit) {
    const held = this.#held;
    if (held.kind === "arrow") held.split = Math.min(Number(digit), held.cells.length - 2) || 1;
    else if (MOST_DIGITS[held.kind]) {
      held.numbers = [...(this.typed ? held.numbers : []), digit].slice(-MOST_DIGITS[held.kind]);
      this.typed = digit;
    } else if (this.view.inputs.rules[held.kind][1])
      held.numbers = [this.number(digit, (number) => number > LARGEST)];
    this.#keep();
  }

  key({ key, step, shiftKey }) {
    const from = this.cursor;
    if (step) this.step(step);
    if (step && shiftKey && DRAGGED.includes(this.#anchor)) {
      if (!this.#held?.isOpen) this.#held = { kind: this.tool, cells: [from], isOpen: true };
      this.#extend(this.cursor);
      this.#keep();
    } else if (step && shiftKey) this.#click(from.map((value, n) => value + 0.5 + 0.4 * step[n]));
    else if (ERASERS.includes(key)) {
      const held = this.#held?.key;
      this.#remove((rule) => (held ? rule.key === held : isAmong(from, rule.cells)));
    } else if (/^\d$/.test(key) && this.#held) this.#type(key);
    else if (key === " " && !this.#held?.isOpen) this.#click(from.map((value) => value + 0.5));
    else if (key === " " || step) this.#held = undefined;
    else return false;
    return true;
  }
}
