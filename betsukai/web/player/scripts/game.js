// A puzzle in play: its entries, their history, and what the rules say of them.

import { BridgeBoard } from "./bridges.js";
import {
  BinaryBoard,
  BulbBoard,
  PaintBoard,
  ShadeBoard,
  ShipBoard,
  SymbolBoard,
  TwoSymbolBoard,
} from "./cells.js";
import { DigitBoard } from "./digits.js";
import { partsOf } from "./entries.js";
import { LineBoard, ShadedLineBoard, WallBoard } from "./lines.js";
import { AreaBoard, ChainBoard } from "./numbers.js";
import { saveProgress, savedProgress, storedText } from "./store.js";

export const BOARDS = {
  paint: PaintBoard,
  shade: ShadeBoard,
  symbols: SymbolBoard,
  bulbs: BulbBoard,
  binary: BinaryBoard,
  "two-symbols": TwoSymbolBoard,
  ships: ShipBoard,
  digits: DigitBoard,
  lines: LineBoard,
  walls: WallBoard,
  "shaded-lines": ShadedLineBoard,
  bridges: BridgeBoard,
  chain: ChainBoard,
  areas: AreaBoard,
};

export class Game {
  // A move is a list of the slots that it changed, each with the entry that was there before.
  #move = new Map();
  #stored;
  selection = new Set(); // of slots, where several cells are chosen
  remark; // why the last input made no move: its `text` and `blame`, as a clash has

  constructor(puzzle, data, onChange, showsAnswer) {
    const network = new BOARDS[puzzle.board].Network(data);
    const board = new BOARDS[puzzle.board](data, network);
    const givens = [...data.givens].map((mark) => (mark === "?" ? "" : mark));
    Object.assign(this, { puzzle, data, network, board, givens, onChange, showsAnswer });
    this.tool = board.tools[0].mark;
    this.#load();
  }

  static async open(puzzle, onChange, showsAnswer) {
    const bytes = Uint8Array.from(atob(puzzle.packed), (char) => char.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Game(puzzle, await new Response(stream).json(), onChange, showsAnswer);
  }

  get isSolved() {
    return this.review.isSolved;
  }

  get isBegun() {
    return String(this.entries) !== String(this.givens);
  }

  // The entries, with any crosses that the board adds by itself.
  get seen() {
    return this.board.withCrosses?.(this.entries) ?? this.entries;
  }

  // Takes up what another tab has saved. It is called before any input, so that none is overwritten.
  follow() {
    if (this.#move.size || storedText(this.puzzle.key) === this.#stored) return;
    this.#load();
    this.onChange();
  }

  set(slot, entry) {
    if (this.givens[slot] || this.entries[slot] === entry) return;
    if (!this.#move.has(slot)) this.#move.set(slot, this.entries[slot]);
    this.entries[slot] = entry;
  }

  // Makes one move of all that has been set since the last.
  commit() {
    const move = this.#endMove();
    if (!move.length) return;
    this.past.push(move);
    this.future = [];
    this.#moved();
  }

  abandon() {
    for (const [slot, entry] of this.#endMove()) this.entries[slot] = entry;
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  restart() {
    this.givens.forEach((entry, slot) => this.set(slot, entry));
    this.commit();
  }

  #load() {
    const { marks, past, future } = this.showsAnswer
      ? { marks: String([...this.data.solution]) }
      : savedProgress(this.puzzle);
    const saved = typeof marks === "string" ? marks.split(",") : [];
    const isEntry = (entry) =>
      typeof entry === "string" && this.data.marks.includes(partsOf(entry).mark);
    const isChange = (change) => change?.[0] in this.givens && isEntry(change[1]);
    const isHistory = (moves) => moves?.every?.((move) => move?.every?.(isChange));
    const fits = saved.length === this.givens.length && saved.every(isEntry);
    this.entries = this.givens.map((given, slot) => given || (fits ? saved[slot] : ""));
    [this.past, this.future] = [past, future].map((moves) =>
      fits && isHistory(moves) ? moves : [],
    );
    this.#stored = storedText(this.puzzle.key);
    this.review = this.network.review(this.entries);
  }

  #travel(from, to) {
    if (!from.length) return;
    this.abandon();
    for (const [slot, entry] of from.pop()) this.set(slot, entry);
    to.push(this.#endMove());
    this.#moved();
  }

  #endMove() {
    const move = [...this.#move];
    this.#move.clear();
    return move;
  }

  #moved() {
    const { puzzle, past, future } = this;
    this.review = this.network.review(this.entries);
    const state = this.isSolved ? "solved" : this.isBegun ? "begun" : "";
    this.warning = saveProgress(puzzle, { marks: String(this.entries), state, past, future });
    this.#stored = storedText(puzzle.key);
    this.onChange();
  }
}
