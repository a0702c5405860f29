// Drawing the answer or the picture on the player's own boards, and showing the clues that it has.

import { CROSS, PENCIL, heldIn } from "../player/entries.js";
import { cellOf } from "../player/points.js";
import { groundOf, kindOf } from "./clues.js";
import { cellKey } from "./desk.js";
import { Mode } from "./mode.js";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

// To a player's board, it is the game.
export class AnswerMode extends Mode {
  name = "Answer";
  showsAnswer = true;
  #tool;
  #entries = {};

  get help() {
    const [first] = this.view.board.byMouse.split(/(?<=\.) /);
    return `Draw the answer that you want. ${first} Then choose Show, and click the clues.`;
  }

  get tool() {
    const { inks } = this.view.board;
    return inks.includes(this.#tool) ? this.#tool : inks[0];
  }

  set tool(mark) {
    this.#tool = mark;
  }

  get entries() {
    const { answer } = this.desk.draft;
    const { places } = this.view.data;
    if (this.#entries.answer !== answer || this.#entries.places !== places)
      this.#entries = { answer, places, all: places.map((place) => answer[place] ?? "") };
    return this.#entries.all;
  }

  get buttons() {
    const { board, solution } = this.view;
    const tools = board.tools.filter(({ digit, colour }) => digit || colour);
    const take = () => (this.desk.draft.answer = this.view.answerFrom(solution));
    return [
      ...tools.map((tool) => ({ ...tool, act: () => board.useTool(this, tool) })),
      { name: "Take a solution", act: take, isDisabled: !solution },
      { name: "Clear", act: () => (this.desk.draft.answer = {}) },
    ];
  }

  // Crosses and notes are a solver's aids, so here they erase.
  set(slot, entry) {
    const { places, givens } = this.view.data;
    const held = heldIn(entry);
    if ([CROSS, "#"].includes(givens[slot])) return;
    this.entries[slot] = [CROSS, PENCIL].includes(held) ? "" : held;
    if (this.entries[slot]) this.desk.draft.answer[places[slot]] = held;
    else delete this.desk.draft.answer[places[slot]];
  }

  cursorArea() {
    return this.view.board.cursorArea();
  }

  press(start, mark) {
    return this.view.board.press(this, start, mark);
  }

  // Digits go on to the next cell, as a grid is typed row by row. A longer number waits for Enter.
  key(pressed) {
    const { board, data } = this.view;
    const key = pressed.key.toUpperCase();
    const isUsed = board.key(this, { ...pressed, key });
    const isWhole = ["digits", "binary"].includes(data.name) && board.inks.includes(key);
    if (isWhole || (board.writesClues && key === "ENTER")) {
      const after = board.slotOf(board.cursor);
      const next = data.places.find((_, slot) => slot > after && data.givens[slot] !== "#");
      if (next) board.cursor = cellOf(next);
    }
    return isUsed;
  }
}

export class PictureMode extends AnswerMode {
  name = "Picture";

  get help() {
    return "Click or drag to paint, and do it again to clear. Click a line's clue to type it.";
  }

  get buttons() {
    const [take, clear] = super.buttons.slice(-2);
    const { clues } = this.desk.draft;
    const whole = ({ act, ...button }) => ({
      ...button,
      act: () => {
        act();
        this.desk.draft.clues = {};
      },
    });
    return [
      ...super.buttons.slice(0, -2),
      { name: "Add a colour", pick: (rgb) => this.#addColour(rgb) },
      ...(Object.keys(clues).length ? [whole(take)] : []),
      whole(clear),
    ];
  }

  #addColour(rgb) {
    const { draft } = this.desk;
    if (!Object.keys(draft.palette).length) {
      draft.palette.a = "#000000";
      for (const key of Object.keys(draft.answer)) draft.answer[key] = "a";
      for (const [key, clue] of Object.entries(draft.clues))
        draft.clues[key] = clue.replace(/\d+/g, "$&a");
    }
    const letter = [...LETTERS].find((each) => [undefined, rgb].includes(draft.palette[each]));
    draft.palette[(this.tool = letter)] = rgb;
  }

  // A line that is painted takes its clue from the picture again.
  set(slot, entry) {
    for (const [x, y] of this.desk.imagesOf(cellOf(this.view.data.places[slot]))) {
      super.set(this.view.board.slotOf([x, y]), entry);
      for (const key of [`row,${y},0`, `column,0,${x}`]) this.desk.setClue(key, "");
    }
  }

  pressMargin([x, y]) {
    const { width, height, clues } = this.desk.draft;
    if (x < 0 === y < 0 || x >= width || y >= height) return;
    const [kind, number] = x < 0 ? ["row", Math.floor(y)] : ["column", Math.floor(x)];
    const key = x < 0 ? `row,${number},0` : `column,0,${number}`;
    const clue = prompt(`The clue of ${kind} ${number + 1}, such as 3 1:`, clues[key] ?? "");
    if (clue !== null) this.desk.setClue(key, clue.trim());
  }
}

export class ShowMode extends Mode {
  name = "Show";
  takesMargins = true;
  showsAnswer = true;

  get help() {
    return Object.keys(this.view.offers).length
      ? "Click a clue that the answer offers to show it, and again to hide it."
      : "Finish the answer first. Then the clues that it offers appear here.";
  }

  get buttons() {
    const { offers } = this.view;
    const isDisabled = !Object.keys(offers).length;
    const all = (act) => () => Object.keys(offers).forEach(act);
    const { clues } = this.desk.draft;
    // Where a clue takes up a cell of its own, one in every cell that could have it is no puzzle.
    const { board, inputs } = this.view;
    const isRoomy = board.writesClues || !inputs.cells.some(({ kind }) => /Long|Arrow/.test(kind));
    const show = all((key) => (isRoomy || clues[key]) && this.#show(key));
    return [
      { name: "Show all", act: show, isDisabled },
      {
        name: "Hide all",
        act: all((key) => key.startsWith("cage") || this.#hide(key)),
        isDisabled,
      },
      { name: "Fit the clues to the answer", act: () => this.#fit(), isDisabled },
    ];
  }

  // An arrow keeps its way.
  #show(key) {
    const offers = this.view.offers[key] ?? [];
    const way = this.desk.draft.clues[key]?.at(-1);
    if (offers.length) this.desk.setClue(key, offers.find((o) => o.endsWith(way)) ?? offers[0]);
  }

  #hide(key) {
    const kind = key.startsWith("cell") && kindOf(this.view.inputs, this.desk.draft.clues[key]);
    if (!["Wall", "Unknown", "Fixture"].includes(kind?.kind))
      this.desk.setClue(key, kind && groundOf(kind));
  }

  #fit() {
    const { draft } = this.desk;
    const cages = Object.keys(this.view.offers).filter((key) => key.startsWith("cage"));
    for (const key of [...Object.keys(draft.clues), ...cages]) {
      if (!this.view.offers[key]) this.#hide(key);
      else if (!["#", "?"].includes(draft.clues[key])) this.#show(key);
    }
  }

  toggle(key) {
    const offers = this.view.offers[key] ?? [];
    const next = offers[offers.indexOf(this.desk.draft.clues[key]) + 1];
    const images = key.startsWith("cell") ? this.desk.imagesOf(this.cursor).map(cellKey) : [];
    for (const image of images.filter((each) => each !== key))
      if (next) this.#show(image);
      else this.#hide(image);
    if (next) this.desk.setClue(key, next);
    else this.#hide(key);
  }

  pressMargin(point) {
    if (this.chooseMargin(point)) this.toggle(this.marginKey);
  }

  press(start) {
    const cell = this.view.board.cellAt(start);
    if (!cell) return this.chooseMargin(start) ? () => this.toggle(this.marginKey) : undefined;
    this.moveTo(cell);
    return () => this.toggle(this.signAt(start) ?? cellKey(cell));
  }
}
