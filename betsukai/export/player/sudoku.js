// Sudoku. The givens are marks like any other, which can't be changed.

const DIGITS = "123456789ABCDEFGHIJKLMNOP";

class SudokuBoard extends Board {
  controls =
    "Choose a cell, then a digit. With the pencil on, digits are small notes. Keys: the arrows " +
    "move; type a digit; Space turns the pencil on and off; Backspace erases.";

  constructor(puzzle) {
    super(puzzle);
    const [boxWidth, boxHeight] = puzzle.box;
    this.digits = [...DIGITS.slice(0, this.width)];
    this.givens = [...puzzle.clues.join("")].map((clue) => (clue === "." ? OPEN : clue));
    this.tools = [
      ...this.digits.map((digit) => ({ digit, name: digit })),
      { digit: OPEN, label: "Erase", icon: "erase" },
      { mark: PENCIL, name: "Pencil", icon: "pencil", span: 2 },
    ];
    // For each cell, the others in its row, column and box.
    const unitsOf = range(this.slots).map((slot) => {
      const [, y, x] = this.placeOf(slot);
      return [y, x, Math.floor(y / boxHeight) * this.width + Math.floor(x / boxWidth)];
    });
    this.peers = unitsOf.map((units, slot) =>
      range(this.slots).filter(
        (other) => other !== slot && unitsOf[other].some((unit, n) => unit === units[n]),
      ),
    );
    this.over = [this.ruled("thin", 1, 1), this.ruled("thick", boxWidth, boxHeight)];
    this.pointAtSlot(Math.max(0, this.givens.indexOf(OPEN)));
  }

  pointAtSlot(slot) {
    const [, y, x] = this.placeOf(slot);
    this.cursor = [x, y];
  }

  startingMarks() {
    return [...this.givens];
  }

  drawMark(slot, mark) {
    const [, y, x] = this.placeOf(slot);
    if (isInked(mark))
      return numeral(this.givens[slot] ? "given" : "entered", x + 0.5, y + 0.5, mark, 1.08);
    const side = Math.ceil(Math.sqrt(this.width));
    const offset = (index) => 0.06 + (0.88 * (index + 0.5)) / side;
    const notes = [...mark.slice(1)].map((digit) => {
      const index = DIGITS.indexOf(digit);
      return numeral(
        "pencil",
        x + offset(index % side),
        y + offset(Math.floor(index / side)),
        digit,
        1.7 / side,
      );
    });
    return svg("g", {}, notes);
  }

  drawFocus(marks) {
    const here = this.cursorSlot();
    const shade = (kind, slot) => rectangle(kind, this.areaOf(this.placeOf(slot)));
    const same = range(this.slots).filter(
      (slot) => isInked(marks[slot]) && marks[slot] === marks[here],
    );
    return {
      under: [
        ...this.peers[here].map((slot) => shade("related", slot)),
        ...same.map((slot) => shade("same", slot)),
      ],
      over: [shade("cursor always", here)],
    };
  }

  clashes(marks, slot) {
    return isInked(marks[slot]) && this.peers[slot].some((peer) => marks[peer] === marks[slot]);
  }

  review(marks, drawn) {
    for (const [slot, element] of drawn)
      element.classList.toggle("wrong", this.clashes(marks, slot));
  }

  isSolved(marks) {
    return marks.every((mark, slot) => isInked(mark) && !this.clashes(marks, slot));
  }

  useTool(game, { digit, mark }) {
    if (mark) game.tool = game.tool === PENCIL ? undefined : PENCIL;
    else this.enter(game, digit);
  }

  enter(game, digit) {
    const slot = this.cursorSlot();
    const held = game.marks[slot];
    if (this.givens[slot]) return;
    if (digit && game.tool === PENCIL) {
      game.set(slot, this.withNoteToggled(isOpen(held) ? held : OPEN, digit));
      return;
    }
    game.set(slot, held === digit ? OPEN : digit);
    if (!game.marks[slot]) return;
    for (const peer of this.peers[slot]) {
      const notes = game.marks[peer];
      if (isOpen(notes) && notes.includes(digit))
        game.set(peer, this.withNoteToggled(notes, digit));
    }
  }

  withNoteToggled(mark, toggled) {
    const notes = this.digits.filter((digit) => mark.includes(digit) !== (digit === toggled));
    return notes.length ? PENCIL + notes.join("") : OPEN;
  }

  press(game, point) {
    this.pointAt(point);
  }

  drag(game, point) {
    this.pointAt(point);
  }

  key(game, { key, step }) {
    if (step) this.moveCursor(step);
    else if (key === " ") this.useTool(game, { mark: PENCIL });
    else if (["BACKSPACE", "DELETE", "0"].includes(key)) this.enter(game, OPEN);
    else if (this.digits.includes(key)) this.enter(game, key);
    else return false;
    return true;
  }
}
