// What the boards share. Lengths are in cells, from the grid's top left corner.
//
// A place is [kind, row, column], as in a step of an explanation. A point is [x, y], and an area is
// [x, y, width, height]. A board adds `tools`, `drawEntry`, `press`, `key` and its words of help.

import { clamp, range, rectangle, svg } from "./dom.js";
import { CROSS, PENCIL, heldIn, holding } from "./entries.js";
import { tr } from "./language.js";
import { Network, endsOf } from "./network.js";
import { fromCentre, nearestCell } from "./points.js";
import { Trail } from "./trail.js";

const CELL_REACH = 0.4; // from its centre

// A shaded cell, or a dot in one that is known to stay white.
export function drawShading([x, y], held) {
  if (held === CROSS) return svg("circle", { class: "dot", cx: x, cy: y, r: 0.09 });
  if (held === PENCIL) return svg("circle", { class: "pencil", cx: x, cy: y, r: 0.14 });
  return rectangle("shade", [x - 0.5, y - 0.5, 1, 1]);
}

// The tools of a board that has crosses.
export const toolsWith = (...inks) => [
  ...inks,
  { mark: CROSS, name: tr("Cross"), icon: "cross" },
  { mark: PENCIL, name: tr("Pencil"), icon: "pencil" },
];

export class Board {
  static Network = Network;
  cursor = [0, 0];
  leastCell = 26; // in pixels, for a finger

  constructor(data, network) {
    const { width, height, margins, places } = data;
    Object.assign(this, { data, network, width, height, margins, places, inks: network.inks });
    this.lastCursor = [width - 1, height - 1];
    this.middles = places.map((place) => {
      const [[x, y, across, down]] = this.areasOf(place);
      return [x + across / 2, y + down / 2];
    });
  }

  areasOf(place) {
    const [kind, y, x] = place;
    const [left, top] = this.margins;
    const cells = this.data.groups[place];
    if (cells) return cells.map(([row, column]) => [column, row, 1, 1]);
    if (["across", "down", "right", "below"].includes(kind)) {
      const [[fromX, fromY], [toX]] = endsOf(place);
      const isLevel = toX > fromX;
      return [
        isLevel
          ? [fromX + 0.08, fromY - 0.19, 0.84, 0.38]
          : [fromX - 0.19, fromY + 0.08, 0.38, 0.84],
      ];
    }
    const areas = {
      dot: [x - 0.25, y - 0.25, 0.5, 0.5],
      row: [-left, y, left + this.width, 1],
      column: [x, -top, 1, top + this.height],
      "top margin": [x, -1, 1, 1],
      "bottom margin": [x, this.height, 1, 1],
      "left margin": [-1, y, 1, 1],
      "right margin": [this.width, y, 1, 1],
      box: [x, y, ...(this.data.box ?? [])],
    };
    return [areas[kind] ?? [x, y, 1, 1]];
  }

  areasOfAll(places) {
    return places.flatMap((place) => this.areasOf(place));
  }

  // Where a clue is written, if it can be dimmed apart from the marks.
  clueArea([kind, y, x]) {
    const [left, top] = this.margins;
    if (kind === "row" && left) return [-left, y + 0.03, left - 0.05, 0.94];
    if (kind === "column" && top) return [x + 0.03, -top, 0.94, top - 0.05];
    if (kind.endsWith("margin")) {
      const [[across, down]] = this.areasOf([kind, y, x]);
      return [across + 0.1, down + 0.1, 0.8, 0.8];
    }
    const inset = this.clueInset;
    const isWritten = inset !== undefined && kind === "cell" && this.data.clued[y][x];
    return isWritten ? [x + inset, y + inset, 1 - 2 * inset, 1 - 2 * inset] : undefined;
  }

  // The slots of a place: itself, its cells, or the lines at it.
  slotsIn(place) {
    if (place[0].endsWith("margin"))
      return this.slotsIn([/left|right/.test(place[0]) ? "row" : "column", ...place.slice(1)]);
    const reach = place[0] === "dot" ? 0.3 : 0.01;
    const areas = this.areasOf(place);
    const isNear = (value, from, length) => value > from - reach && value < from + length + reach;
    return range(this.places.length).filter((slot) => {
      const [x, y] = this.middles[slot];
      return areas.some((area) => isNear(x, area[0], area[2]) && isNear(y, area[1], area[3]));
    });
  }

  cellAt([x, y]) {
    const isInside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return isInside ? [Math.floor(x), Math.floor(y)] : undefined;
  }

  slotOf([x, y]) {
    return y * this.width + x;
  }

  cursorArea() {
    return [...this.cursor, 1, 1];
  }

  drawCursor() {
    return [rectangle("cursor", this.cursorArea(), 0.1)];
  }

  drawFocus() {
    return [];
  }

  drawTints(kind, slots) {
    return slots.map((slot) => rectangle(kind, this.areasOf(this.places[slot])[0]));
  }

  // A gesture that takes the cursor along a `Trail`, which `onMove` is given each time.
  dragThrough(start, nearest, onMove) {
    const trail = new Trail(start, nearest);
    return (point) => {
      trail.goTo(point);
      this.cursor = trail.last;
      onMove(trail);
    };
  }

  // A drag that only clips a cell has not entered it.
  dragThroughCells(start, onMove) {
    const nearest = (point) => {
      const node = nearestCell(point, this);
      return { node, isReached: fromCentre(point, node).every((by) => Math.abs(by) < CELL_REACH) };
    };
    return this.cellAt(start) && this.dragThrough(start, nearest, onMove);
  }

  // Gives the cursor's earlier position.
  moveCursor(step) {
    const from = this.cursor;
    this.cursor = from.map((value, axis) => clamp(value + step[axis], 0, this.lastCursor[axis]));
    return from;
  }

  // A stroke changes only slots that are open or hold `from`, so it spoils nothing that it crosses.
  stroke(game, slots, from, to) {
    for (const slot of slots) {
      const held = heldIn(game.entries[slot]);
      if (held === from || (to && ["", "?"].includes(held)))
        game.set(slot, holding(game.entries[slot], to));
    }
  }

  toggle(game, slot, mark) {
    const held = heldIn(game.entries[slot]);
    this.stroke(game, [slot], held, held === mark ? "" : mark);
  }

  // Each time, the next of these marks; and after the last, none.
  cycle(game, slot, marks) {
    const next = marks[marks.indexOf(heldIn(game.entries[slot])) + 1] ?? "";
    game.set(slot, holding(game.entries[slot], next));
  }

  useTool(game, tool) {
    if (tool.act) tool.act(game);
    else game.tool = tool.mark;
  }

  useNumberedTool(game, key) {
    const tool = /^[1-9]$/.test(key) && this.tools[key - 1];
    if (tool) this.useTool(game, tool);
    return Boolean(tool);
  }
}
