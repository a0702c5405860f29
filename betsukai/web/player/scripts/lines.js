// The board on which lines join *nodes*: the dots at cells' corners, or their centres.

import { Board, drawShading, toolsWith } from "./board.js";
import { clamp, cross, path } from "./dom.js";
import { CROSS, PENCIL, heldIn } from "./entries.js";
import { tr } from "./language.js";
import { endsOf } from "./network.js";
import { isSame, nearestCell, plus, sideOf } from "./points.js";

const WALL_REACH = 0.16;
const NODE_REACH = 0.42;
const TAP_REACH = 0.3; // from a line; any further is a tap on a clue
const SHADE = "shade"; // a tool, as a shaded cell and a line have the same mark

export class LineBoard extends Board {
  nodeReach = 0.18; // a tap that is nearer to a node is not on a line

  constructor(data, network) {
    super(data, network);
    this.shift = data.places[0]?.[0] === "across" ? 0 : 0.5;
    this.midway = this.shift ? 0.45 : 0.3; // a finger lands anywhere in a cell, but near a dot
    if (!this.shift) Object.assign(this, { lastCursor: [this.width, this.height], clueInset: 0.2 });
    this.tools = toolsWith({ mark: this.inks[0], name: tr("Line"), icon: "line" });
    const drag = this.shift ? tr("Drag from cell to cell") : tr("Drag from dot to dot");
    this.byTouch = tr("{drag}, or tap between two.", { drag });
    this.byMouse = tr(
      "{drag}, or click between two. A right click crosses out. Keys: the arrows move, and " +
        "with Shift they draw; 1, 2 and 3 choose what to draw.",
      { drag },
    );
  }

  drawEntry(slot, entry) {
    const held = heldIn(entry);
    if (held === CROSS) return cross(this.middles[slot], 0.08);
    const [from, to] = endsOf(this.places[slot]);
    return path(held === PENCIL ? "line pencil" : "line", `M${from}L${to}`);
  }

  cursorArea() {
    return [...this.#pointOf(this.cursor).map((value) => value - 0.24), 0.48, 0.48];
  }

  #pointOf(node) {
    return node.map((value) => value + this.shift);
  }

  #between(node, other) {
    return this.network.between(this.#pointOf(node), this.#pointOf(other));
  }

  // The nearest node, the way to the point from it, and the next node that way.
  #near(point) {
    const node = point.map((value, n) =>
      clamp(Math.round(value - this.shift), 0, this.lastCursor[n]),
    );
    const offset = point.map((value, n) => value - this.shift - node[n]);
    const axis = Math.abs(offset[0]) > Math.abs(offset[1]) ? 0 : 1;
    const next = plus(node, sideOf(offset));
    return { node, next, along: Math.abs(offset[axis]), aside: Math.abs(offset[1 - axis]) };
  }

  press(game, start, mark) {
    const { node, next, along, aside } = this.#near(start);
    if (aside > 0.5 || along > 0.6) return undefined;
    const tapped =
      along > this.nodeReach && aside < TAP_REACH ? this.#between(node, next) : undefined;
    const nearest = (point) => {
      const near = this.#near(point);
      return { node: near.node, isReached: Math.hypot(near.along, near.aside) < NODE_REACH };
    };
    return this.dragThrough(start, nearest, ({ nodes, hasLeft }) => {
      if (!hasLeft && tapped === undefined) return this.tapNode?.(game, node, mark);
      const slots = nodes.slice(1).map((to, n) => this.#between(nodes[n], to));
      // A drag that starts well along a line includes that line, and a tap is that line alone.
      if (
        tapped !== undefined &&
        (!hasLeft || (slots.length && along > this.midway && !slots.includes(tapped)))
      )
        slots.unshift(tapped);
      // It erases only if it starts along two lines, so that a line can be drawn on from its last.
      const [first, second = first] = slots.slice(0, 2).map((slot) => heldIn(game.entries[slot]));
      this.stroke(game, slots, first, first === mark && second === mark ? "" : mark);
    });
  }

  key(game, { key, step, shiftKey }) {
    if (!step) return this.useNumberedTool(game, key);
    const slot = this.#between(this.moveCursor(step), this.cursor);
    if (shiftKey && slot !== undefined) this.toggle(game, slot, game.tool);
    return true;
  }
}

// Walls part the cells into areas. A drag from within one cell to another draws a whole rectangle.
export class WallBoard extends LineBoard {
  byTouch = tr("Drag from cell to cell for a rectangle, or tap an edge for a wall.");
  byMouse = tr(
    "Drag from cell to cell for a rectangle, or click an edge for a wall. A right click crosses " +
      "out. Keys: the arrows move, and with Shift they draw.",
  );

  press(game, start, mark) {
    const first = this.cellAt(start);
    const isWithin = start.every((value) => Math.abs(value - Math.round(value)) > WALL_REACH);
    if (!first || !isWithin || mark !== this.inks[0]) return super.press(game, start, mark);
    return (point) => {
      const last = nearestCell(point, this);
      const [low, high] = [Math.min, Math.max].map((end) => first.map((at, n) => end(at, last[n])));
      if (isSame(low, high)) return undefined;
      this.middles.forEach((middle, slot) => {
        if (middle.some((value, n) => value < low[n] - 0.1 || value > high[n] + 1.1)) return;
        const isRim = middle.some((value, n) => value < low[n] + 0.1 || value > high[n] + 0.9);
        game.set(slot, isRim ? mark : "");
      });
      return (high[0] - low[0] + 1) * (high[1] - low[1] + 1);
    };
  }
}

// The cells that the lines leave out are shaded.
export class ShadedLineBoard extends LineBoard {
  nodeReach = 0.34;
  clueInset = 0.05;
  byTouch = tr("Drag from cell to cell for a line. Tap a cell to shade it, and again for a dot.");
  byMouse = tr(
    "Drag from cell to cell for a line. Click a cell to shade it, and again for a dot. A right " +
      "click crosses out. Keys: the arrows move, and with Shift they draw; Space shades.",
  );

  constructor(data, network) {
    super(data, network);
    this.tools.push({ mark: SHADE, name: tr("Shade"), icon: "fill" });
  }

  drawEntry(slot, entry) {
    if (this.places[slot][0] !== "cell") return super.drawEntry(slot, entry);
    return drawShading(this.middles[slot], heldIn(entry));
  }

  #slotAt([x, y]) {
    return this.places.findIndex((place) => String(place) === `cell,${y},${x}`);
  }

  tapNode(game, node, mark) {
    const [slot, [ink]] = [this.#slotAt(node), this.inks];
    if (mark === ink || mark === SHADE) this.cycle(game, slot, [ink, CROSS]);
    else this.toggle(game, slot, mark);
  }

  // With the tool that shades, all of a cell is the cell. Shaded cells never touch, so a drag dots.
  press(game, start, mark) {
    if (mark !== SHADE) return super.press(game, start, mark);
    return this.dragThroughCells(start, ({ nodes, hasLeft }) => {
      const slots = nodes.map((cell) => this.#slotAt(cell));
      const erases = !game.givens[slots[0]] && heldIn(game.entries[slots[0]]) === CROSS;
      if (hasLeft) this.stroke(game, slots, erases ? CROSS : "", erases ? "" : CROSS);
      else this.tapNode(game, this.cursor, mark);
    });
  }

  key(game, pressed) {
    if (pressed.key === "X") this.tapNode(game, this.cursor, CROSS);
    else if ([" ", "ENTER"].includes(pressed.key)) this.tapNode(game, this.cursor, game.tool);
    else return super.key(game, { ...pressed, shiftKey: pressed.shiftKey && game.tool !== SHADE });
    return true;
  }
}
