// The board: the draft's picture, and over it the answer or what has been found.

import { byId, layer, numeral, rectangle, rectangles, svg } from "../player/dom.js";
import { CROSS } from "../player/entries.js";
import { BOARDS } from "../player/game.js";
import { cellOf, plus } from "../player/points.js";
import { Scene } from "../player/scene.js";
import { Viewport } from "../player/viewport.js";
import { GLYPHS } from "./clues.js";
import { cellKey, placeOf } from "./desk.js";

const MARGIN_STEP = 0.36; // of a side, so that the board seldom moves as a picture's clues grow
const SPARE_AT = {
  right: [1, 0.24],
  below: [0.76, 1],
  "sum across": [0.9, 0.55],
  "sum down": [0.55, 0.9],
  cage: [0.85, 0.5],
};

export class View {
  cursor = [0, 0];
  hasChosen = false; // whether a click put the cursor there
  found = {}; // all the frames about the draft in hand
  shownStep; // its `entries`, `reasons` and `targets`
  preview = []; // the places that a repair would change
  #world = svg("g", { id: "world" });
  #game = {};
  #look;

  constructor(desk, onLock) {
    Object.assign(this, { desk, onLock });
  }

  get solution() {
    return this.found.solution;
  }

  take({ board: data, inputs, offers }) {
    const margins = [data.width, data.height].map((side, axis) => {
      const step = MARGIN_STEP * side;
      if (inputs.rules) return Math.max(1, data.margins[axis]); // room to click for a clue
      return inputs.isPicture ? Math.ceil(data.margins[axis] / step) * step : data.margins[axis];
    });
    const shape = String([this.desk.draft.genre, data.width, data.height]);
    const isSame = shape === this.shape;
    // Marks that would be drawn the same stay, as most outlast a change.
    const look = JSON.stringify([shape, data.places, data.spans, data.palette, data.marks]);
    const unused = data.marks.includes(CROSS) ? "" : "#";
    const network =
      look === this.#look
        ? this.board.network
        : new BOARDS[data.name].Network({ ...data, unused, values: {}, rules: [] });
    const beyond = data.beyond.map((depth) => Math.max(depth, inputs.rules ? 1 : 0));
    const board = new BOARDS[data.name]({ ...data, margins, beyond }, network);
    if (isSame) board.cursor = this.board.cursor;
    else Object.assign(this, { cursor: [0, 0], hasChosen: false });
    Object.assign(this, { data, inputs, offers, board, shape });
    Object.assign(this.#game, { board, data });
    if (look === this.#look) this.scene.layers.art.innerHTML = data.art;
    else this.#newScene();
    this.#look = look;
    byId("table").classList.toggle("in-colour", data.isInColour);
    if (!isSame) this.viewport = new Viewport(byId("board"), this.#world, board, () => {});
    else if (String(margins) !== String(this.viewport.board.margins)) {
      this.viewport.board = board;
      this.viewport.resize();
    }
  }

  #newScene() {
    this.scene = new Scene(this.#game);
    this.layers = ["findings", "aids", "findings"].map((name) => layer(`${name}-layer`));
    const { cursor, hint, ...drawing } = this.scene.layers;
    const [findings, aids, under] = this.layers;
    this.#world.replaceChildren(under, ...Object.values(drawing), findings, aids, hint, cursor);
  }

  answerFrom(marks) {
    const isInk = (mark, slot) => mark !== CROSS && this.data.givens[slot] !== "#";
    const held = [...marks].map((mark, slot) => [this.data.places[slot], mark]);
    return Object.fromEntries(held.filter(([, mark], slot) => isInk(mark, slot)));
  }

  // What holds in every solution, as far as that is known.
  #known() {
    const { forced = "", verdict, solution, open, isComplete } = this.found;
    const opened = new Set(open?.map(String));
    return this.data.places.map((place, slot) => {
      if (verdict === "unique") return solution[slot].replace(CROSS, "");
      if (verdict === "multiple" && isComplete)
        return opened.has(String(place)) ? "" : solution[slot];
      return verdict === "none" ? "" : (forced[slot] ?? "").replace("?", "");
    });
  }

  draw(mode) {
    const { data, desk, shownStep } = this;
    const showsAnswer = mode.showsAnswer && !shownStep;
    const drawn = () => data.places.map((place) => desk.draft.answer[place] ?? "");
    const entries = shownStep?.entries ?? (showsAnswer ? drawn() : this.#known());
    const givens = [...data.givens].map((mark) => mark.replace("?", ""));
    Object.assign(this.#game, { entries, givens });
    byId("board").classList.toggle("forced", !showsAnswer && !shownStep);
    this.scene.showEntries();
    this.scene.showHint(shownStep);
    this.scene.layers.cursor.replaceChildren(
      shownStep ? "" : rectangle("cursor", mode.cursorArea(), 0.1),
    );
    this.layers[0].replaceChildren(...(shownStep ? [] : this.#findings()));
    // Paint would hide what is under it.
    const open = this.#areas("open", (!shownStep && this.found.open) || [], 0.05);
    this.layers[2].replaceChildren();
    this.layers[this.inputs.isPicture ? 0 : 2].append(open);
    this.layers[1].replaceChildren(...(shownStep ? [] : this.#aids(mode)));
  }

  #areas(kind, places, radius) {
    return rectangles(kind, this.board.areasOfAll(places), radius);
  }

  // The top left corner of a clue's cell, which may be in a margin.
  #cornerOf(place) {
    return place[0].endsWith("margin") ? this.board.areasOf(place)[0] : cellOf(place);
  }

  #findings() {
    const { forced = "", verdict, open, conflict = [], spare = {} } = this.found;
    const isStalled = (_, slot) => forced[slot] === "?" && !open && verdict !== "unique";
    const dots = Object.entries(spare).map(([key, keepsLevel]) => {
      const place = placeOf(key);
      const [cx, cy] = plus(SPARE_AT[place[0]] ?? [0.84, 0.16], this.#cornerOf(place));
      const look = keepsLevel ? "spare" : "spare harder";
      return svg("circle", { class: look, cx, cy, r: 0.08 });
    });
    return [
      this.#areas("stalled", this.inputs.isPicture ? this.data.places.filter(isStalled) : []),
      this.#areas("conflict", conflict, 0.1),
      ...Object.entries(this.found.candidates ?? {}).flatMap((each) => this.#candidates(...each)),
      ...dots,
    ];
  }

  // Each in its own part of the cell, as on a keypad.
  #candidates(key, digits) {
    const [, y, x] = placeOf(key);
    const [left, top, width, height] = this.data.writing;
    const across = Math.ceil(Math.sqrt(this.data.marks.length));
    const down = Math.ceil(this.data.marks.length / across);
    return [...digits].map((digit) => {
      const at = this.data.marks.indexOf(digit);
      const [column, row] = [(at % across) + 0.5, Math.floor(at / across) + 0.5];
      const point = [x + left + (width * column) / across, y + top + (height * row) / down];
      return numeral("candidate", point, digit, (1.3 * height) / down);
    });
  }

  #aids(mode) {
    const { desk, offers } = this;
    const { clues } = desk.draft;
    const cells = Object.keys(clues).filter((key) => key.startsWith("cell"));
    const owed = cells
      .flatMap((key) => desk.imagesOf(cellOf(placeOf(key))).map(cellKey))
      .filter((key) => !clues[key]);
    const isOffered = (key) => !offers[key].includes(clues[key]) && !key.startsWith("cage");
    const offered = mode.name === "Show" ? Object.keys(offers).filter(isOffered) : [];
    return [
      this.#areas("owed", owed.map(placeOf), 0.2),
      this.#areas("locked", [...desk.locked].map(placeOf)),
      this.#areas("chosen", (mode.chosen ?? []).map(cellKey).map(placeOf)),
      this.#areas("target", this.preview, 0.12),
      ...(this.board.writesClues ||
      (this.data.name === "digits" && !this.inputs.cells.some(({ kind }) => kind === "Wall"))
        ? offered.filter((key) => !key.startsWith("cell") && !this.inputs.rules) // the answer's own digits are there
        : offered
      ).map((key) => this.#offer(key)),
    ];
  }

  #offer(key) {
    const [[kind], [token, another]] = [placeOf(key), this.offers[key]];
    const [x, y] = this.#cornerOf(placeOf(key));
    if (kind === "right") return numeral("offer", [x + 1, y + 0.5], token, 0.6);
    if (kind === "below")
      return numeral("offer", [x + 0.5, y + 1], { "<": "∧", ">": "∨" }[token] ?? token, 0.6);
    if (["binary", "two-symbols"].includes(this.data.name)) return svg("g");
    const text = another ? "+" : (GLYPHS[token] ?? token);
    if (![undefined, "#"].includes(this.desk.draft.clues[key]))
      return numeral("offer", [x + 0.85, y + 0.12], text, 0.5);
    return numeral("offer", [x + 0.5, y + 0.5], text, text.length > 2 ? 0.55 : 0.9);
  }
}
