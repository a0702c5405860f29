// Nonogram. A block is [length, mark].

class NonogramBoard extends Board {
  controls =
    "Tap a cell, or drag along a line. A right click crosses out. Keys: the arrows move, and " +
    "with Shift they mark; Space marks and X crosses out; the digits choose what to mark.";

  constructor(puzzle) {
    super(puzzle);
    const { palette, clues } = puzzle;
    const paints = Object.entries(palette ?? {}).map(([mark, colour]) => ({
      mark,
      name: mark,
      label: `Colour ${mark}`,
      icon: "paint",
      colour,
    }));
    this.tools = [
      ...(palette ? paints : [{ mark: FILLED, name: "Paint", icon: "paint" }]),
      { mark: CROSS, [palette ? "label" : "name"]: "Cross", icon: "cross" },
      { mark: PENCIL, [palette ? "label" : "name"]: "Pencil", icon: "pencil" },
    ];
    const hasTens = clues.rows.flat().some((length) => length > 9);
    const pitch = palette ? [1, 1] : [hasTens ? 0.92 : 0.72, 0.85];
    const deepest = (lines) => Math.max(1, ...lines.map((clue) => clue.length));
    this.margins = [deepest(clues.rows) * pitch[0], deepest(clues.columns) * pitch[1]];
    this.lines = [
      ...clues.rows.map((clue, y) =>
        this.line(
          clue,
          range(this.width).map((x) => y * this.width + x),
          (back) => [-back * pitch[0], y + 0.5],
        ),
      ),
      ...clues.columns.map((clue, x) =>
        this.line(
          clue,
          range(this.height).map((y) => y * this.width + x),
          (back) => [x + 0.5, -back * pitch[1]],
        ),
      ),
    ];
    const leads = [
      ...range(this.height + 1).map((y) => `M0 ${y}H${-this.margins[0]}`),
      ...range(this.width + 1).map((x) => `M${x} 0V${-this.margins[1]}`),
    ];
    this.under = [path("thin", leads), ...this.lines.map((line) => line.numbers)];
    this.over = [this.ruled("thin", 1, 1), this.ruled("thick", 5, 5)];
  }

  // `centreAt` gives the point that is so many numbers back from the grid.
  line(clue, slots, centreAt) {
    const { palette, inks } = this.puzzle;
    const blocks = palette ? clue : clue.map((length) => [length, FILLED]);
    const numbers = (blocks.length ? blocks : [[0, FILLED]]).flatMap(
      ([length, mark], index, all) => {
        const [x, y] = centreAt(all.length - index - 0.5);
        const text = numeral("clue", x, y, length, length > 99 ? 0.8 : 1.05);
        if (mark === FILLED) return [text];
        const tile = rectangle("tile", [x - 0.45, y - 0.45, 0.9, 0.9], 0.12);
        tile.style.fill = palette[mark];
        text.style.fill = inks[mark];
        return [tile, text];
      },
    );
    return { blocks: String(blocks), slots, numbers: svg("g", {}, numbers) };
  }

  drawMark(slot, mark) {
    const [, y, x] = this.placeOf(slot);
    if (mark === CROSS) return cross(x + 0.5, y + 0.5, 0.17);
    if (mark === PENCIL)
      return svg("circle", { class: "pencil", cx: x + 0.5, cy: y + 0.5, r: 0.14 });
    const paint = rectangle("paint", [x, y, 1, 1]);
    paint.style.fill = this.puzzle.palette?.[mark] ?? "";
    return paint;
  }

  drawFocus() {
    const [x, y] = this.cursor;
    return {
      under: ["row", "column"].map((kind) => rectangle("related", this.areaOf([kind, y, x]))),
      over: [rectangle("cursor", [x, y, 1, 1])],
    };
  }

  isMet({ blocks, slots }, marks) {
    const found = [];
    let previous;
    for (const mark of slots.map((slot) => marks[slot])) {
      if (isInked(mark) && mark === previous) found.at(-1)[0] += 1;
      else if (isInked(mark)) found.push([1, mark]);
      previous = mark;
    }
    return String(found) === blocks;
  }

  review(marks) {
    for (const line of this.lines) line.numbers.classList.toggle("done", this.isMet(line, marks));
  }

  isSolved(marks) {
    return this.lines.every((line) => this.isMet(line, marks));
  }

  press(game, point, mark) {
    this.gesture = this.pointAt(point) ? { mark, start: this.cursor } : null;
    if (this.gesture) game.stroke(this.cursorSlot(), mark);
  }

  // A drag keeps to the row or column in which it sets out.
  drag(game, point) {
    const { gesture } = this;
    if (!gesture) return;
    const moved = point.map((value, axis) => Math.abs(value - gesture.start[axis] - 0.5));
    if (Math.max(...moved) <= 0.5 && gesture.axis === undefined) return;
    gesture.axis ??= moved[0] > moved[1] ? 0 : 1;
    const onLine = gesture.start.map((start, axis) =>
      axis === gesture.axis ? point[axis] : start,
    );
    if (this.pointAt(onLine)) game.stroke(this.cursorSlot(), gesture.mark);
  }

  key(game, { key, step, shiftKey }) {
    const from = this.cursorSlot();
    if (step) {
      this.moveCursor(step);
      if (shiftKey) for (const slot of [from, this.cursorSlot()]) game.set(slot, game.tool);
    } else if (key === " " || key === "ENTER") game.stroke(from, game.tool);
    else if (key === "X") game.stroke(from, CROSS);
    else if (key === "BACKSPACE" || key === "DELETE") game.set(from, OPEN);
    else return this.useNumberedTool(game, key);
    return true;
  }
}
