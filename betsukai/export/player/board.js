// What every genre's board shares. Lengths are in cells, from the grid's top left corner.
//
// A slot is a cell or edge that takes a mark: one from a solution, OPEN, or PENCIL and any digits.
// A place is [kind, row, column], as in a step of an explanation.

const OPEN = "";
const CROSS = ".";
const FILLED = "#";
const PENCIL = "?";

const range = (length) => Array.from({ length }, (_, index) => index);
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const isOpen = (mark) => mark === OPEN || mark.startsWith(PENCIL);
const isInked = (mark) => !isOpen(mark) && mark !== CROSS;

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat()) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const icon = (name) => svg("svg", { "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));
const path = (kind, parts) => svg("path", { class: kind, d: parts.join("") });
const rectangle = (kind, [x, y, width, height], rx = 0) =>
  svg("rect", { class: kind, x, y, width, height, rx });

function numeral(kind, x, y, text, scale = 1) {
  const transform = `translate(${x} ${y}) scale(${scale / 100})`;
  return svg("text", { class: kind, transform, dy: "0.36em" }, text);
}

function cross(x, y, arm) {
  const side = 2 * arm;
  return path("cross", [`M${x - arm} ${y - arm}l${side} ${side}m0 ${-side}l${-side} ${side}`]);
}

// The defaults suit a board of cells. A genre adds `tools`, `controls`, `drawMark`, `review`,
// `isSolved`, and its own answers to `press` and `key`.
class Board {
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.width = puzzle.width;
    this.height = puzzle.height;
    this.slots = this.width * this.height;
    this.margins = [0, 0];
    this.cursor = [0, 0];
    this.lastCursor = [this.width - 1, this.height - 1];
    this.under = [];
    this.over = [];
  }

  startingMarks() {
    return Array(this.slots).fill(OPEN);
  }

  placeOf(slot) {
    return ["cell", Math.floor(slot / this.width), slot % this.width];
  }

  slotOf([, row, column]) {
    return row * this.width + column;
  }

  trueMark(slot) {
    const [, row, column] = this.placeOf(slot);
    return this.puzzle.solution[row][column];
  }

  cursorSlot() {
    return this.cursor[1] * this.width + this.cursor[0];
  }

  // A place as [x, y, width, height].
  areaOf([kind, row, column]) {
    const [left, top] = this.margins;
    return {
      cell: [column, row, 1, 1],
      dot: [column - 0.25, row - 0.25, 0.5, 0.5],
      across: [column + 0.08, row - 0.19, 0.84, 0.38],
      down: [column - 0.19, row + 0.08, 0.38, 0.84],
      row: [-left, row, left + this.width, 1],
      column: [column, -top, 1, top + this.height],
      box: [column, row, ...(this.puzzle.box ?? [])],
    }[kind];
  }

  ruled(kind, everyColumn, everyRow) {
    const stops = (length, every) =>
      range(length + 1).filter((n) => n % every === 0 || n === length);
    return path(kind, [
      ...stops(this.width, everyColumn).map((x) => `M${x} 0V${this.height}`),
      ...stops(this.height, everyRow).map((y) => `M0 ${y}H${this.width}`),
    ]);
  }

  // Puts the cursor on the cell at a point, if there is one.
  pointAt([x, y]) {
    const isInside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    if (isInside) this.cursor = [Math.floor(x), Math.floor(y)];
    return isInside;
  }

  // Gives the cursor's earlier position.
  moveCursor(step) {
    const from = this.cursor;
    this.cursor = from.map((value, axis) => clamp(value + step[axis], 0, this.lastCursor[axis]));
    return from;
  }

  useTool(game, tool) {
    game.tool = tool.mark;
  }

  useNumberedTool(game, key) {
    const tool = /^[1-9]$/.test(key) && this.tools[key - 1];
    if (tool) this.useTool(game, tool);
    return Boolean(tool);
  }

  drag() {}

  release() {}
}
