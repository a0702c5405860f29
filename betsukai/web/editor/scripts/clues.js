// Typing the clues in cells, and the signs between them. All goes by the kinds of clue.

import { distance, isSame, minus, sideOf } from "../player/points.js";
import { cellKey } from "./desk.js";
import { ERASERS, Mode, isRightClick } from "./mode.js";

const WAYS = { "0,-1": "^", "1,0": ">", "0,1": "v", "-1,0": "<" };
const MOST_TO_CYCLE = 7;
export const GLYPHS = { w: "○", b: "●", "#": "■" };
export const kindOf = ({ cells }, token) =>
  cells.find(({ pattern }) => new RegExp(`^(?:${pattern})$`).test(token));
// What stays in a cell without its number: a wall, an island, or nothing.
export const groundOf = ({ kind, dropped }) =>
  ({ SumPair: "#", Wall: "#", Number: dropped })[kind] ?? ".";

export class ClueMode extends Mode {
  name = "Clues";
  takesMargins = true;
  #wantsAcross = true;

  // Which of a cell's two sums is being typed. On the rim only one can have a run.
  get isAcross() {
    const [[x, y], { width, height }] = [this.cursor, this.desk.draft];
    return y > 0 && x < width - 1 && (this.#wantsAcross || x === 0 || y === height - 1);
  }

  has(...kinds) {
    return this.view.inputs.cells.some(({ kind }) => kinds.includes(kind));
  }

  get help() {
    return [
      this.has("Circle") ? "Choose a cell, and type w or b." : "Choose a cell, and type its clue.",
      this.#cycle.length && "Each further click gives the next clue.",
      this.has("SumPair") && "Click the half for the sum, or press Space for the other half.",
      this.has("Arrow") && "Drag from it, or press Shift and an arrow, to turn it.",
      this.view.inputs.signs && "Click between two cells for a sign, and again for the other.",
      this.view.inputs.signs?.includes("=") && "Or type = or x, and again to move it round.",
      this.view.inputs.sides && "Click beside the grid, or move there, to type a line's number.",
      "Backspace or a right click erases.",
    ]
      .filter(Boolean)
      .join(" ");
  }

  get #cycle() {
    const { keys } = this.view.inputs;
    const isShort = keys.length <= MOST_TO_CYCLE && !this.has("LongNumber", "Arrow");
    return isShort && this.view.data.name !== "digits" ? keys : this.has("Wall") ? ["#"] : [];
  }

  get buttons() {
    const keys = new Set([
      ...(this.has("LongNumber", "SumPair", "Arrow") || this.marginKey ? "1234567890" : ""),
      ...(this.has("Arrow") ? "^>v<" : ""),
      ...this.view.inputs.keys,
    ]);
    return [
      ...[...keys].map((key) => ({
        name: this.view.data.symbols?.[key]?.[0] ?? GLYPHS[key] ?? key,
        key,
      })),
      { name: "Erase", key: "Backspace" },
    ];
  }

  get #token() {
    return this.desk.draft.clues[cellKey(this.cursor)] ?? "";
  }

  cursorArea() {
    const [x, y] = this.cursor;
    if (!this.has("SumPair") || !this.#token) return [x, y, 1, 1];
    return this.isAcross ? [x + 0.44, y, 0.56, 0.56] : [x, y + 0.44, 0.56, 0.56];
  }

  // Its images are erased with it. Those that are blank get what the answer offers, or a wall.
  #put(token) {
    const { desk, view } = this;
    const [own, ...images] = desk.imagesOf(this.cursor).map(cellKey);
    const kind = kindOf(view.inputs, token);
    const ground = kind && (["Unknown", "Fixture"].includes(kind.kind) ? token : groundOf(kind));
    for (const key of images.filter((image) => !token || !desk.draft.clues[image]))
      desk.setClue(key, token && (ground === "." ? view.offers[key]?.[0] : ground));
    desk.setClue(own, token);
  }

  #turn(sign) {
    this.#put((parseInt(this.#token) || 0) + sign);
  }

  pressMargin(point) {
    this.chooseMargin(point);
  }

  // The cursor goes on along the margin once no further digit could follow.
  #typeInMargin(key) {
    const { desk, marginKey } = this;
    const isRow = /left|right/.test(marginKey);
    const most = isRow ? desk.draft.width : desk.draft.height;
    const isDigit = /^\d$/.test(key);
    if (!isDigit && ![...ERASERS, "."].includes(key)) return false;
    const number = isDigit ? this.number(key, (longer) => longer > most) : (this.typed = "");
    desk.setClue(marginKey, number);
    const next = this.cursor.map((value, axis) => value + (axis === Number(isRow)));
    if (key === "." || (isDigit && (!Number(number) || 10 * number > most)))
      this.chooseMargin(next);
    return true;
  }

  press(start, mark) {
    const { desk } = this;
    const cell = this.view.board.cellAt(start);
    if (!cell) return this.chooseMargin(start) ? () => {} : undefined;
    const sign = this.signAt(start);
    if (sign) {
      const signs = [...this.view.inputs.signs];
      const next = signs[signs.indexOf(desk.draft.clues[sign]) + 1];
      return () => desk.setClue(sign, (!isRightClick(mark) && next) || "");
    }
    const isAgain = isSame(cell, this.cursor) && this.view.hasChosen;
    this.moveTo(cell);
    this.view.hasChosen = true;
    this.#wantsAcross = start[0] - cell[0] >= start[1] - cell[1];
    const cycle = this.#cycle;
    const next = cycle[cycle.indexOf(this.#token) + 1] ?? "";
    const holdsSums = this.has("SumPair") && this.#token;
    return (point) => {
      const way = WAYS[sideOf(minus(point, start))];
      if (isRightClick(mark)) this.#put("");
      else if (this.has("Arrow") && distance(point, start) > 0.5) this.#turn(way);
      else if (isAgain && cycle.length && !holdsSums) this.#put(next);
    };
  }

  key({ key, step, shiftKey }) {
    const { inputs } = this.view;
    const token = inputs.keys.find((each) => each.toLowerCase() === key.toLowerCase());
    if (this.marginKey && !step) return this.#typeInMargin(key);
    if (step && shiftKey && this.has("Arrow")) this.#turn(WAYS[step]);
    else if (step) this.step(step);
    else if (ERASERS.includes(key) || key === ".") {
      this.#put("");
      this.typed = "";
    } else if (token) this.#put(token);
    else if (/^\d$/.test(key)) return this.#digit(key);
    else if (/^[=x]$/i.test(key) && inputs.signs?.includes("=")) return this.#pair(key);
    else if (/^[<>^v]$/.test(key) && !inputs.signs?.includes("=")) return this.#sign(key);
    else if ([" ", "\\"].includes(key) && this.has("SumPair")) {
      this.#wantsAcross = !this.isAcross;
      this.typed = "";
    } else return false;
    return true;
  }

  #digit(digit) {
    const { width, height } = this.desk.draft;
    if (this.has("SumPair")) {
      const sums = this.#token.includes("\\") ? this.#token.split("\\") : ["", ""];
      sums[Number(this.isAcross)] = Number(this.number(digit, (sum) => sum > 45)) || "";
      this.#put(sums.some(Boolean) ? sums.join("\\") : "#");
    } else if (this.has("Arrow")) {
      const count = this.number(digit, (number) => 2 * number > Math.max(width, height));
      this.#put(count + (/[<>^v]/.exec(this.#token)?.[0] ?? ">"));
    } else if (this.has("LongNumber")) {
      const size = this.number(digit, (number) => number > Math.min(9999, width * height));
      this.#put(Number(size) ? size : "");
    } else return false;
    return true;
  }

  // Each press moves it on: to the right of the cursor, below it, both, and neither.
  #pair(key) {
    const [[x, y], token] = [this.cursor, key === "=" ? key : "×"];
    const sites = [this.signAt([x + 1, y + 0.5]), this.signAt([x + 0.5, y + 1])].filter(Boolean);
    for (const site of sites) {
      const has = this.desk.draft.clues[site] === token;
      this.desk.setClue(site, has ? "" : token);
      if (!has) break;
    }
    return true;
  }

  // A sign goes to the right of the cursor, or below it.
  #sign(sign) {
    const [x, y] = this.cursor;
    const key = this.signAt("<>".includes(sign) ? [x + 1, y + 0.5] : [x + 0.5, y + 1]);
    const token = "<^".includes(sign) ? "<" : ">";
    if (this.has("Arrow")) this.#turn(sign);
    else if (key) this.desk.setClue(key, this.desk.draft.clues[key] === token ? "" : token);
    else return false;
    return true;
  }
}
