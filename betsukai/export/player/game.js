// A puzzle in play: its marks, their history, their drawing, and their place in the browser's store.

const BOARDS = { slitherlink: SlitherlinkBoard, nonogram: NonogramBoard, sudoku: SudokuBoard };
const BORDER = 0.55;

// A browser may refuse its store. Progress then lasts for as long as the page is open.
const unstored = new Map();

function savedProgress(puzzle) {
  if (unstored.has(puzzle.key)) return unstored.get(puzzle.key);
  try {
    return JSON.parse(localStorage.getItem(`betsukai:${puzzle.key}`));
  } catch {
    return null;
  }
}

function saveProgress(puzzle, progress) {
  try {
    localStorage.setItem(`betsukai:${puzzle.key}`, JSON.stringify(progress));
    unstored.delete(puzzle.key);
  } catch {
    unstored.set(puzzle.key, progress);
  }
}

class Game {
  // A move is a Map from each slot that it changed to the mark that was there before.
  past = [];
  future = [];
  #move = new Map();
  #stroke = null;
  #drawn = new Map();

  constructor(puzzle, element, onMove) {
    const board = new BOARDS[puzzle.genre](puzzle);
    Object.assign(this, { puzzle, element, board, onMove, tool: board.tools[0].mark });
    this.layers = Object.fromEntries(
      ["focusUnder", "hintUnder", "marks", "focusOver", "hintOver"].map((name) => [
        name,
        svg("g", { class: name.startsWith("focus") ? "focus" : name }),
      ]),
    );
    const { focusUnder, hintUnder, marks, focusOver, hintOver } = this.layers;
    const [under, over] = [svg("g", {}, board.under), svg("g", {}, board.over)];
    element.replaceChildren(focusUnder, hintUnder, under, marks, over, focusOver, hintOver);
    const [left, top] = board.margins.map((margin) => margin + BORDER);
    const [across, down] = [left + board.width + BORDER, top + board.height + BORDER];
    element.setAttribute("viewBox", `${-left} ${-top} ${across} ${down}`);
    element.style.setProperty("--across", across);
    element.style.setProperty("--down", down);

    const saved = savedProgress(puzzle)?.marks?.split?.(",");
    this.marks = saved?.length === board.slots ? saved : board.startingMarks();
    this.marks.forEach((mark, slot) => this.#put(slot, mark));
    this.#review();
  }

  set(slot, mark) {
    if (this.marks[slot] === mark) return;
    if (!this.#move.has(slot)) this.#move.set(slot, this.marks[slot]);
    this.#put(slot, mark);
  }

  // The first slot of a stroke decides whether it marks or erases. After that, it changes only
  // slots like the first, or open ones, so that a long drag spoils nothing that it crosses.
  stroke(slot, mark) {
    const held = this.marks[slot];
    this.#stroke ??= { from: held, to: held === mark ? OPEN : mark };
    const { from, to } = this.#stroke;
    if (held === from || (to !== OPEN && isOpen(held))) this.set(slot, to);
  }

  // Makes one move of all that has been set since the last.
  commit() {
    const move = this.#endMove();
    if (!move.size) return this.showFocus();
    this.past.push(move);
    this.future = [];
    this.#moved();
  }

  abandon() {
    for (const [slot, mark] of this.#endMove()) this.#put(slot, mark);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  restart() {
    this.board.startingMarks().forEach((mark, slot) => this.set(slot, mark));
    this.commit();
  }

  get isBegun() {
    return String(this.marks) !== String(this.board.startingMarks());
  }

  showFocus() {
    const { under = [], over = [] } = this.board.drawFocus(this.marks);
    this.layers.focusUnder.replaceChildren(...under);
    this.layers.focusOver.replaceChildren(...over);
  }

  #travel(from, to) {
    if (!from.length) return;
    for (const [slot, mark] of from.pop()) this.set(slot, mark);
    to.push(this.#endMove());
    this.#moved();
  }

  #endMove() {
    const move = this.#move;
    this.#move = new Map();
    this.#stroke = null;
    return move;
  }

  #put(slot, mark) {
    this.marks[slot] = mark;
    this.#drawn.get(slot)?.remove();
    this.#drawn.delete(slot);
    if (mark === OPEN) return;
    this.#drawn.set(slot, this.layers.marks.appendChild(this.board.drawMark(slot, mark)));
  }

  #review() {
    this.isSolved = this.board.isSolved(this.marks);
    this.element.classList.toggle("solved", this.isSolved);
    this.board.review(this.marks, this.#drawn);
    this.showFocus();
  }

  #moved() {
    this.#review();
    const state = this.isSolved ? "solved" : this.isBegun ? "begun" : "";
    saveProgress(this.puzzle, { marks: String(this.marks), state });
    this.onMove();
  }
}
