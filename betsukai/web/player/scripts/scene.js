// The drawing of a game: the puzzle's own picture, with marks, clashes and a hint over it.

import { numeral, range, rectangle, svg } from "./dom.js";

export class Scene {
  #drawn = []; // by slot, the entry that is shown and its element
  #hidden = []; // marks that a hint has faded or covered

  constructor(game) {
    this.game = game;
    const marks = game.board.isUnderArt ? ["marks", "art"] : ["art", "marks"];
    const names = ["focus", ...marks, "review", "hint", "cursor"];
    this.layers = Object.fromEntries(
      names.map((name) => [name, svg("g", { class: `${name}-layer` })]),
    );
    this.layers.art.innerHTML = game.data.art;
    this.world = svg("g", { id: "world" }, Object.values(this.layers));
  }

  showMarks() {
    const { board, entries } = this.game;
    this.showEntries();
    this.layers.focus.replaceChildren(...board.drawFocus(entries));
    this.layers.cursor.replaceChildren(rectangle("cursor", board.cursorArea(), 0.1));
  }

  showEntries() {
    const { board, entries, givens } = this.game;
    entries.forEach((held, slot) => {
      const entry = givens[slot] ? "" : (board.shown?.(entries, slot) ?? held);
      if (entry === (this.#drawn[slot]?.entry ?? "")) return;
      this.#drawn[slot]?.element?.remove();
      const element = entry
        ? this.layers.marks.appendChild(board.drawEntry(slot, entry))
        : undefined;
      element?.setAttribute("data-slot", slot);
      this.#drawn[slot] = { entry, element };
    });
  }

  showReview() {
    const { board, review, isSolved, givens } = this.game;
    const blamed = new Set(review.clashes.flatMap(({ blame }) => blame));
    this.#drawn.forEach(({ element }, slot) =>
      element?.classList.toggle("wrong", blamed.has(slot)),
    );
    const written = (clues) => clues.map((place) => board.clueArea(place)).filter(Boolean);
    const wrong = review.clashes.flatMap(({ clues, blame }) => [
      ...(written(clues).length || blame.length
        ? written(clues)
        : clues.flatMap((place) => board.areasOf(place))),
      ...blame.filter((slot) => givens[slot]).flatMap((slot) => board.areasOf(board.places[slot])),
    ]);
    const done = isSolved ? [] : written(review.done);
    this.layers.review.replaceChildren(
      svg(
        "g",
        {},
        done.map((area) => rectangle("done", area)),
      ),
      svg(
        "g",
        { class: "clash" },
        wrong.map((area) => rectangle("", area, 0.1)),
      ),
    );
  }

  showHint({ reasons = [], targets = [], candidates = [], supposed = new Map(), faded = [] } = {}) {
    const { board } = this.game;
    for (const element of this.#hidden) element.classList.remove("faded", "covered");
    const hide = (kind) => (slot) => {
      this.#drawn[slot]?.element?.classList.add(kind);
      return this.#drawn[slot]?.element ?? [];
    };
    const notes = [...candidates].filter(([slot]) => !supposed.has(slot) && !faded.includes(slot));
    const covered = [...notes, ...supposed].map(([slot]) => slot);
    this.#hidden = [...faded.flatMap(hide("faded")), ...covered.flatMap(hide("covered"))];
    this.layers.focus.classList.toggle("covered", targets.length + reasons.length > 0);
    const areas = (places) => places.flatMap((place) => board.areasOf(place));
    const outlined = areas(targets.map((slot) => board.places[slot]));
    this.layers.hint.replaceChildren(
      svg(
        "g",
        { class: "reasons" },
        areas(reasons).map((area) => rectangle("", area)),
      ),
      svg(
        "g",
        { class: "argued" },
        notes.map(([slot, marks]) => board.drawCandidates(slot, marks)),
      ),
      svg(
        "g",
        { class: "supposed" },
        [...supposed].map(([slot, mark]) => board.drawEntry(slot, mark)),
      ),
      svg(
        "g",
        {},
        outlined.map((area) => rectangle("target", area, 0.12)),
      ),
      svg("g", {}, targets.length || reasons.length ? this.#rulers() : []),
    );
  }

  // A hint names a cell like r2c5, so the rows and columns are numbered while it shows.
  #rulers() {
    const { width, height, data } = this.game.board;
    const [right, foot] = [width + data.beyond[0], height + data.beyond[1]];
    return [
      ...range(width).map((x) => numeral("ruler", [x + 0.5, foot + 0.32], x + 1, 0.56)),
      ...range(height).map((y) => numeral("ruler", [right + 0.3, y + 0.5], y + 1, 0.56)),
    ];
  }
}
