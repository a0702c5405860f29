// Slitherlink. The slots are the edges across, then the edges down. The cursor is on a dot.

class SlitherlinkBoard extends Board {
  tools = [
    { mark: FILLED, name: "Line", icon: "line" },
    { mark: CROSS, name: "Cross", icon: "cross" },
    { mark: PENCIL, name: "Pencil", icon: "pencil" },
  ];
  controls =
    "Drag from dot to dot, or tap between two. A right click crosses out. Keys: the arrows " +
    "move, and with Shift they draw; 1, 2 and 3 choose what to draw.";

  constructor(puzzle) {
    super(puzzle);
    this.firstDown = this.width * (this.height + 1);
    this.slots = this.firstDown + (this.width + 1) * this.height;
    this.lastCursor = [this.width, this.height];
    this.clues = puzzle.clues.flatMap((line, y) =>
      [...line].flatMap((clue, x) => {
        if (clue === ".") return [];
        const sides = [
          this.across(x, y),
          this.across(x, y + 1),
          this.down(x, y),
          this.down(x + 1, y),
        ];
        return [
          { count: Number(clue), sides, text: numeral("clue", x + 0.5, y + 0.5, clue, 0.92) },
        ];
      }),
    );
    const dots = range(this.height + 1).flatMap((y) =>
      range(this.width + 1).map((x) => `M${x} ${y}h.001`),
    );
    this.under = [path("dots", dots), ...this.clues.map((clue) => clue.text)];
  }

  across(x, y) {
    return y * this.width + x;
  }

  down(x, y) {
    return this.firstDown + y * (this.width + 1) + x;
  }

  slotOf([kind, row, column]) {
    return kind === "across" ? this.across(column, row) : this.down(column, row);
  }

  placeOf(slot) {
    if (slot < this.firstDown) return ["across", Math.floor(slot / this.width), slot % this.width];
    const index = slot - this.firstDown;
    return ["down", Math.floor(index / (this.width + 1)), index % (this.width + 1)];
  }

  endsOf(slot) {
    const [kind, y, x] = this.placeOf(slot);
    return [[x, y], kind === "across" ? [x + 1, y] : [x, y + 1]];
  }

  // The edge between two dots, if they are neighbours.
  edgeBetween([x, y], [otherX, otherY]) {
    if (Math.abs(x - otherX) + Math.abs(y - otherY) !== 1) return undefined;
    return y === otherY ? this.across(Math.min(x, otherX), y) : this.down(x, Math.min(y, otherY));
  }

  trueMark(slot) {
    const [kind, y, x] = this.placeOf(slot);
    const isInside = (row, column) => this.puzzle.solution[row]?.[column] === FILLED;
    const beyond = kind === "across" ? isInside(y - 1, x) : isInside(y, x - 1);
    return isInside(y, x) === beyond ? CROSS : FILLED;
  }

  drawMark(slot, mark) {
    const [[x, y], [endX, endY]] = this.endsOf(slot);
    if (mark === CROSS) return cross((x + endX) / 2, (y + endY) / 2, 0.08);
    return path(mark === FILLED ? "line" : "line pencil", [`M${x} ${y}L${endX} ${endY}`]);
  }

  drawFocus() {
    const [cx, cy] = this.cursor;
    return { over: [svg("circle", { class: "cursor", cx, cy, r: 0.24 })] };
  }

  review(marks) {
    for (const { count, sides, text } of this.clues) {
      const held = (mark) => sides.filter((side) => marks[side] === mark).length;
      const isWrong = held(FILLED) > count || 4 - held(CROSS) < count;
      text.classList.toggle("wrong", isWrong);
      text.classList.toggle("done", held(FILLED) === count && (count > 0 || held(CROSS) === 4));
    }
  }

  isSolved(marks) {
    const isLine = (slot) => marks[slot] === FILLED;
    if (this.clues.some(({ count, sides }) => sides.filter(isLine).length !== count)) return false;
    const neighbours = new Map();
    for (const slot of range(this.slots).filter(isLine)) {
      const [from, to] = this.endsOf(slot).map(String);
      neighbours.set(from, [...(neighbours.get(from) ?? []), to]);
      neighbours.set(to, [...(neighbours.get(to) ?? []), from]);
    }
    if (!neighbours.size || [...neighbours.values()].some((dots) => dots.length !== 2))
      return false;
    const reached = new Set([neighbours.keys().next().value]);
    for (const dot of reached) for (const next of neighbours.get(dot)) reached.add(next);
    return reached.size === neighbours.size;
  }

  nearestDot(point) {
    return point.map((value, axis) => clamp(Math.round(value), 0, this.lastCursor[axis]));
  }

  nearestEdge([x, y]) {
    const [dotX, dotY] = this.nearestDot([x, y]);
    return Math.abs(y - dotY) < Math.abs(x - dotX)
      ? this.across(clamp(Math.floor(x), 0, this.width - 1), dotY)
      : this.down(dotX, clamp(Math.floor(y), 0, this.height - 1));
  }

  press(game, point, mark) {
    this.cursor = this.nearestDot(point);
    const isOnDot = Math.hypot(point[0] - this.cursor[0], point[1] - this.cursor[1]) < 0.3;
    this.gesture = { mark, edge: this.nearestEdge(point), isOnDot, hasDrawn: false };
  }

  drag(game, point) {
    const dot = this.nearestDot(point);
    const { gesture } = this;
    if (Math.hypot(point[0] - dot[0], point[1] - dot[1]) > 0.4) return;
    const edge = this.edgeBetween(this.cursor, dot);
    this.cursor = dot;
    if (edge === undefined) return;
    // A drag that starts halfway along an edge includes that edge.
    if (!gesture.hasDrawn && !gesture.isOnDot) game.stroke(gesture.edge, gesture.mark);
    game.stroke(edge, gesture.mark);
    gesture.hasDrawn = true;
  }

  release(game) {
    if (!this.gesture.hasDrawn) game.stroke(this.gesture.edge, this.gesture.mark);
  }

  key(game, { key, step, shiftKey }) {
    if (!step) return this.useNumberedTool(game, key);
    const edge = this.edgeBetween(this.moveCursor(step), this.cursor);
    if (shiftKey && edge !== undefined) game.stroke(edge, game.tool);
    return true;
  }
}
