// The drawing of a game: the puzzle's own picture, with marks, clashes and a hint over it.

import { layer, numeral, range, rectangle, rectangles, svg } from "./dom.js";
import { drawPattern } from "./links.js";

const RULER = 0.62; // its depth, in cells

export class Scene {
  #drawn = []; // by slot, the entry that is shown and its element
  #hidden = []; // marks that a hint has faded or covered

  constructor(game) {
    this.game = game;
    const marks = game.board.isUnderArt ? ["marks", "art"] : ["art", "marks"];
    const names = ["tints", "focus", ...marks, "cursor", "review", "hint"];
    this.layers = Object.fromEntries(names.map((name) => [name, layer(`${name}-layer`)]));
    this.layers.art.innerHTML = game.data.art;
    this.layers.tints.append(
      ...(game.data.tints ?? []).map(([x, y, fill]) =>
        svg("rect", { x, y, width: 1, height: 1, fill }),
      ),
    );
    this.world = svg("g", { id: "world" }, Object.values(this.layers));
  }

  showMarks() {
    const { board, entries } = this.game;
    this.showEntries();
    this.layers.focus.replaceChildren(...board.drawFocus(entries, this.game));
    this.layers.cursor.replaceChildren(...board.drawCursor());
  }

  showEntries() {
    const { board, givens, seen: entries = this.game.entries } = this.game;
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
    const { board, review, remark, isSolved, givens } = this.game;
    const clashes = remark ? [remark, ...review.clashes] : review.clashes;
    const blamed = new Set(clashes.flatMap(({ blame }) => blame));
    this.showsRemark = Boolean(remark);
    this.#drawn.forEach(({ element }, slot) =>
      element?.classList.toggle("wrong", blamed.has(slot)),
    );
    const written = (clues) => clues.map((place) => board.clueArea(place)).filter(Boolean);
    const wrong = clashes.flatMap(({ clues, blame }) => [
      ...(written(clues).length || blame.length ? written(clues) : board.areasOfAll(clues)),
      ...blame.filter((slot) => givens[slot]).flatMap((slot) => board.areasOf(board.places[slot])),
    ]);
    const veils = (isSolved ? [] : written(review.done)).map((area) => rectangle("done", area));
    this.layers.review.replaceChildren(svg("g", {}, veils), rectangles("clash", wrong, 0.1));
  }

  showHint(hint = {}) {
    const { reasons = [], targets = [], candidates = [], supposed = new Map(), faded = [] } = hint;
    const { board } = this.game;
    const isShown = targets.length + reasons.length > 0;
    for (const element of this.#hidden) element.classList.remove("faded", "covered");
    const hide = (kind) => (slot) => {
      this.#drawn[slot]?.element?.classList.add(kind);
      return this.#drawn[slot]?.element ?? [];
    };
    const notes = [...candidates].filter(([slot]) => !supposed.has(slot) && !faded.includes(slot));
    const covered = [...notes, ...supposed].map(([slot]) => slot);
    this.#hidden = [...faded.flatMap(hide("faded")), ...covered.flatMap(hide("covered"))];
    this.layers.focus.classList.toggle("covered", isShown);
    this.layers.tints.classList.toggle("pale", isShown);
    this.layers.cursor.classList.toggle("faded", isShown);
    const argued = notes.map(([slot, marks]) => board.drawCandidates(slot, marks));
    const tried = [...supposed].map(([slot, mark]) => board.drawEntry(slot, mark));
    const outlined = board.areasOfAll(targets.map((slot) => board.places[slot]));
    const outlines = outlined.map((area) => rectangle("target", this.#inside(area), 0.12));
    this.layers.hint.replaceChildren(
      rectangles("reasons", board.areasOfAll(reasons)),
      layer("pattern", drawPattern(board, hint.pattern ?? {})),
      layer("argued", argued),
      layer("supposed", tried),
      svg("g", {}, outlines),
      ...(isShown && hint.isNumbered !== false ? this.#rulers() : []),
    );
  }

  // A cell's outline keeps off its sides, where there may be a wall, a sign or the cursor.
  #inside([x, y, width, height]) {
    const [left, top] = this.game.board.data.writing;
    const inset = width === 1 && height === 1 ? Math.min(left, top) : 0;
    return [x + inset, y + inset, width - 2 * inset, height - 2 * inset];
  }

  // A hint names a cell like r2c5, so the rows and columns are numbered while it shows. The
  // viewport keeps each ruler in view, by its `data-end`.
  #rulers() {
    const { width, height, data } = this.game.board;
    const sides = [width, height];
    const scale = Math.min(0.85, 0.45 + 0.025 * Math.max(...sides));
    return [0, 1].map((axis) => {
      const start = sides[axis] + data.beyond[axis] + 0.04;
      const turned = (pair) => (axis ? pair.reverse() : pair);
      const count = sides[1 - axis];
      return svg(
        "g",
        { class: "rulers", "data-axis": axis, "data-end": start + RULER - 0.06 },
        rectangle("", [...turned([start, 0]), ...turned([RULER, count])]),
        range(count).map((n) => numeral("ruler", turned([start + 0.27, n + 0.5]), n + 1, scale)),
      );
    });
  }
}
