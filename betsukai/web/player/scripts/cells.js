// The boards on which a tap marks a cell: with paint, shading, a symbol, a bulb, or a 0 or a 1.

import { Board, drawShading, toolsWith } from "./board.js";
import { cross, layer, numeral, path, range, rectangle, svg } from "./dom.js";
import { CROSS, PENCIL, heldIn, partsOf } from "./entries.js";
import { tr, translated } from "./language.js";
import { SIDES, cellOf, minus, nearestCell, plus } from "./points.js";
import { setting, toggleSetting } from "./store.js";
import { capitalised } from "./words.js";

const BEAM = 0.38; // half of a ship's width
const outlineOf = (corners, [x, y], scale = 1) =>
  `M${corners.map(([right, down]) => [x + scale * right, y + scale * down]).join("L")}z`;
const iconOf = (corners) => outlineOf(corners, [12, 12], 22);

export class PaintBoard extends Board {
  byTouch = tr("Tap a cell, or drag along a line.");
  byMouse = tr(
    "Click a cell, or drag along a line. A right click crosses out. Keys: the arrows move, and " +
      "with Shift they mark; Space marks and X crosses out; the digits choose what to mark.",
  );
  leastCell = 17;
  isUnderArt = true;

  get tools() {
    const { palette } = this.data;
    const inkTool = (mark) => {
      const name = capitalised(this.data.values?.[mark][0] ?? mark);
      return palette[mark]
        ? { mark, name, label: name, colour: palette[mark][0] }
        : { mark, name: tr("Paint"), icon: "fill" };
    };
    return toolsWith(...this.inks.map(inkTool));
  }

  drawEntry(slot, entry) {
    const [x, y] = this.middles[slot];
    const held = heldIn(entry);
    if (held === CROSS) return cross([x, y], 0.17);
    if (held === PENCIL) return drawShading([x, y], held);
    if (held) return this.drawInk(held, [x - 0.5, y - 0.5, 1, 1]);
    const { network } = this;
    return this.drawCandidates(slot, network.marksIn(~network.optionsIn(partsOf(entry).gone)));
  }

  // A pale colour has a rim, so that it never looks unpainted.
  drawInk(mark, [x, y, width, height]) {
    const [colour, isPale] = this.data.palette[mark] ?? [];
    const inset = isPale ? 0.07 * width : 0;
    const area = [x + inset, y + inset, width - 2 * inset, height - 2 * inset];
    const paint = rectangle(isPale ? "paint pale" : "paint", area);
    if (colour) paint.style.fill = colour;
    return paint;
  }

  drawCandidates(slot, marks) {
    const side = Math.max(3, Math.ceil(Math.sqrt(marks.length)));
    const size = 0.8 / side;
    const chips = [...marks].map((mark, index) => {
      const [x, y] = [index % side, Math.floor(index / side)].map(
        (steps, axis) => this.middles[slot][axis] - 0.4 + steps * size,
      );
      if (mark === CROSS) return cross([x + size / 2, y + size / 2], size / 4);
      return this.drawInk(mark, [x, y, 0.85 * size, 0.85 * size]);
    });
    return layer("notes", chips);
  }

  drawFocus() {
    const [x, y] = this.cursor;
    const lines = this.margins[0] ? ["row", "column"] : [];
    return lines.map((kind) => rectangle("related", this.areasOf([kind, y, x])[0]));
  }

  markOfDrag(mark) {
    return mark;
  }

  tap(game, slot, mark) {
    this.toggle(game, slot, mark);
  }

  // A drag keeps to the row or column in which it sets out. It gives the length of its run.
  press(game, start, mark) {
    const first = this.cellAt(start);
    if (!first) return undefined;
    let axis;
    return (point) => {
      const moved = minus(point, start).map(Math.abs);
      const ends = nearestCell(point, this);
      if (Math.max(...moved) < 0.5) axis = undefined;
      else axis ??= moved[0] > moved[1] ? 0 : 1;
      this.cursor = first.map((value, n) => (n === axis ? ends[n] : value));
      const way = minus(this.cursor, first).map(Math.sign);
      const length = 1 + Math.abs(this.cursor[0] - first[0] + this.cursor[1] - first[1]);
      const slots = range(length).map((steps) =>
        this.slotOf(first.map((at, n) => at + steps * way[n])),
      );
      if (length === 1) return this.tap(game, slots[0], mark);
      this.drag(game, slots, mark);
      return length;
    };
  }

  // It erases if it starts on its own mark. A clue's cell holds no mark of the player's.
  drag(game, slots, mark) {
    const from = this.data.givens[slots[0]] === "?" ? heldIn(game.entries[slots[0]]) : "";
    const to = this.markOfDrag(mark);
    if (to === mark || from === to) this.stroke(game, slots, from, from === to ? "" : to);
    else this.stroke(game, slots, "", to);
  }

  key(game, { key, step, shiftKey }) {
    const slot = this.slotOf(this.cursor);
    if (step) {
      this.moveCursor(step);
      const slots = shiftKey ? [slot, this.slotOf(this.cursor)] : [];
      this.stroke(game, slots, "", this.markOfDrag(game.tool));
    } else if (key === " " || key === "ENTER") this.tap(game, slot, game.tool);
    else if (key === "X") this.toggle(game, slot, CROSS);
    else if (key === "BACKSPACE" || key === "DELETE") game.set(slot, "");
    else return this.useNumberedTool(game, key);
    return true;
  }
}

// Where marks don't come in runs along a line, a drag goes wherever the finger does.
class FreehandBoard extends PaintBoard {
  leastCell = 24;

  press(game, start, mark) {
    return this.dragThroughCells(start, ({ nodes, hasLeft }) => {
      const slots = nodes.map((cell) => this.slotOf(cell));
      if (hasLeft) this.drag(game, slots, mark);
      else this.tap(game, slots[0], mark);
    });
  }
}

// Marks that stand alone, so a drag crosses out.
export class SymbolBoard extends FreehandBoard {
  byTouch = tr("Tap a cell to mark it, and drag to cross out.");
  byMouse = tr(
    "Click a cell to mark it. A right click or a drag crosses out. Keys: the arrows move; Space " +
      "marks and X crosses out; the digits choose what to mark.",
  );

  get tools() {
    const [ink, ...others] = super.tools;
    const crosses = {
      name: tr("Auto-cross"),
      icon: "around",
      act: () => toggleSetting("crosses"),
      isOn: () => setting("crosses"),
    };
    const [name, corners] = this.data.symbol ?? ["", []];
    return [{ ...ink, name: translated(name), outline: iconOf(corners) }, ...others, crosses];
  }

  // They are not saved, so they go with the mark that they came from.
  withCrosses(entries) {
    const crossed = new Set(setting("crosses") ? this.network.crossedBy(entries) : []);
    return entries.map((entry, slot) => (crossed.has(slot) && !entry ? CROSS : entry));
  }

  drawInk(mark, [x, y]) {
    return path("star", outlineOf(this.data.symbol[1], [x + 0.5, y + 0.5]));
  }

  markOfDrag(mark) {
    return mark === PENCIL ? mark : CROSS;
  }
}

export class BulbBoard extends SymbolBoard {
  byTouch = tr("Tap a cell for a bulb, and drag to cross out.");
  byMouse = tr(
    "Click a cell for a bulb. A right click or a drag crosses out. Keys: the arrows move; Space " +
      "marks and X crosses out; the digits choose what to mark.",
  );
  clueInset = 0;

  get tools() {
    const [ink, blank, pencil] = super.tools;
    return [{ ...ink, name: tr("Bulb"), icon: "bulbs", outline: undefined }, blank, pencil];
  }

  // The light shows what a bulb rules out.
  withCrosses(entries) {
    return entries;
  }

  drawInk(mark, [left, top]) {
    const [x, y] = [left + 0.5, top + 0.5];
    const rays = range(8).map((ray) => {
      const at = (reach) =>
        [Math.sin, Math.cos].map((f, n) => [x, y][n] + reach * f((ray * Math.PI) / 4));
      return `M${at(0.29)}L${at(0.39)}`;
    });
    return layer("bulb", svg("circle", { cx: x, cy: y, r: 0.18 }), path("", rays.join("")));
  }

  drawFocus(entries) {
    const lit = this.network.beams.filter((_, slot) => heldIn(entries[slot]) === this.inks[0]);
    return this.drawTints("lit", [...new Set(lit.flat())]);
  }
}

// Cells that stay white matter as much as the others, so a second tap gives a dot.
export class ShadeBoard extends FreehandBoard {
  byTouch = tr("Tap a cell to shade it, and again for a dot. A drag marks each cell on its way.");
  byMouse = tr(
    "Click a cell to shade it, or drag over several. A second click or a right click gives a " +
      "dot. Keys: the arrows move, and with Shift they mark; Space marks and X gives a dot.",
  );

  get tools() {
    const [ink, blank, pencil] = super.tools;
    return [{ ...ink, name: tr("Shade") }, { ...blank, name: tr("Dot"), icon: "dot" }, pencil];
  }

  drawEntry(slot, entry) {
    return drawShading(this.middles[slot], heldIn(entry));
  }

  tap(game, slot, mark) {
    if (mark === this.inks[0]) this.cycle(game, slot, [mark, CROSS]);
    else super.tap(game, slot, mark);
  }
}

// Two digits and no blank, so a tap goes round them, starting with the one that is chosen.
export class BinaryBoard extends PaintBoard {
  byTouch = tr("Tap a cell for one digit, and again for the other.");
  byMouse = tr(
    "Click a cell for one digit, and again for the other. A right click starts with the other. " +
      "Keys: the arrows move; type a digit; Backspace erases.",
  );
  leastCell = 26;
  isUnderArt = false;

  get tools() {
    return this.inks.map((mark) => ({ mark, digit: mark, name: mark }));
  }

  drawEntry(slot, entry) {
    return numeral("entered", this.middles[slot], heldIn(entry), 1.08);
  }

  // One of the digits is tinted, so that runs and counts show at a glance.
  drawFocus(entries) {
    const tinted = range(entries.length).filter((slot) => heldIn(entries[slot]) === this.inks[1]);
    return this.drawTints("related", tinted);
  }

  tap(game, slot, mark) {
    const isTurned = (game.tool === this.inks[1]) !== (mark === CROSS);
    this.cycle(game, slot, isTurned ? [...this.inks].reverse() : this.inks);
  }

  press(game, start, mark) {
    const cell = this.cellAt(start);
    this.cursor = cell ?? this.cursor;
    return cell && (() => this.tap(game, this.slotOf(cell), mark));
  }

  key(game, { key, step }) {
    const slot = this.slotOf(this.cursor);
    if (step) this.moveCursor(step);
    else if (this.inks.includes(key)) game.set(slot, key);
    else return key !== "X" && !/^\d$/.test(key) && super.key(game, { key });
    return true;
  }
}

// The same, with a picture in place of each digit.
export class TwoSymbolBoard extends BinaryBoard {
  byTouch = tr("Tap a cell for one symbol, and again for the other.");
  byMouse = tr(
    "Click a cell for one symbol, and again for the other. A right click starts with the other. " +
      "Keys: the arrows move; Space marks; Backspace erases.",
  );

  get tools() {
    return this.inks.map((mark) => {
      const [name, corners] = this.data.symbols[mark];
      return { mark, name: translated(name), outline: iconOf(corners) };
    });
  }

  drawEntry(slot, entry) {
    const [, corners] = this.data.symbols[heldIn(entry)] ?? [];
    return corners ? path("star", outlineOf(corners, this.middles[slot])) : svg("g");
  }

  drawFocus() {
    return [];
  }
}

// A ship's cell is round where it has no neighbour, so an entry is shown with the sides that have.
export class ShipBoard extends ShadeBoard {
  byTouch = tr("Tap a cell for a ship, and again for water. A drag marks each cell on its way.");
  byMouse = tr(
    "Click a cell for a ship, or drag over several. A second click or a right click gives " +
      "water. Keys: the arrows move, and with Shift they mark; Space marks and X gives water.",
  );

  get tools() {
    const [ink, blank, pencil] = super.tools;
    return [{ ...ink, name: tr("Ship") }, { ...blank, name: tr("Water") }, pencil];
  }

  shown(entries, slot) {
    const own = cellOf(this.places[slot]);
    const isShip = (cell) =>
      this.cellAt(cell) && heldIn(entries[this.slotOf(cell)]) === this.inks[0];
    if (!isShip(own)) return entries[slot];
    const joined = SIDES.flatMap((side, n) => (isShip(plus(own, side)) ? n : []));
    return `${this.inks[0]}${PENCIL}${joined.join("")}`;
  }

  drawEntry(slot, entry) {
    const { mark, notes = "" } = partsOf(entry);
    if (mark !== this.inks[0]) return super.drawEntry(slot, entry);
    const [x, y] = this.middles[slot];
    const halves = [...notes].map((side) => {
      const [width, height] = SIDES[side].map((way) => (way ? 0.5 : 2 * BEAM));
      const [left, top] = SIDES[side].map((way) => (way ? Math.min(0, way / 2) : -BEAM));
      return rectangle("", [x + left, y + top, width, height]);
    });
    return layer("star", svg("circle", { cx: x, cy: y, r: BEAM }), halves);
  }
}
