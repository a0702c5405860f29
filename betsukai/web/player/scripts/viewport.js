// The part of a board that is in view. Clues outside the grid stay pinned to its edges.
//
// Lengths are in pixels, and `scale` is a cell's. Each pair is across, then down.

import { assign, clamp, isByTouch, rectangle, svg } from "./dom.js";
import { plus } from "./points.js";

const AXES = [0, 1];
const RULED_RIM = 0.6; // in cells, with room for a hint's rulers
const LARGEST_CELL = 84;
const DEEPEST_CLUES = 0.4; // as a share of the view, beyond which they are squeezed
const LEAST_FRAMED = 11; // the smallest cell at which a hint can be followed
const SQUEEZE = 0.8; // of a comfortable cell: so much is given up to show the whole board
const BAR = 7;

export class Viewport {
  scale = 0;
  origin = [Infinity, Infinity]; // of the grid's top left corner
  #staysWhole = false;
  #framed; // the areas that a hint needs in view, and the scale to go back to

  constructor(element, world, board, onChange, plainRim = RULED_RIM) {
    const cells = [board.width, board.height].map((side, n) => side + board.data.beyond[n]);
    Object.assign(this, { element, board, onChange, plainRim, cells });
    const pane = (content) => svg("svg", { preserveAspectRatio: "none" }, content);
    this.pane = pane(world);
    this.pins = board.margins.map((margin) => margin && pane(svg("use", { href: "#world" })));
    this.bars = svg("g");
    element.replaceChildren(this.pane, ...this.pins.filter(Boolean), this.bars);
    this.open();
  }

  // A board whose cells would be too small starts at its top left, large enough to play.
  open() {
    this.scale = 0;
    this.resize();
    const least = this.board.leastCell * (isByTouch() ? 1 : 0.6);
    if (this.scale < SQUEEZE * least) this.#show(1.25 * least, [Infinity, Infinity]);
  }

  get isWhole() {
    return this.scale <= this.fitting + 0.01;
  }

  get #rim() {
    return this.#framed?.isRuled ? RULED_RIM : this.plainRim;
  }

  get isFraming() {
    return Boolean(this.#framed);
  }

  resize() {
    const { width, height } = this.element.getBoundingClientRect();
    if (!width || !height) return undefined;
    const wasWhole = !this.size || this.isWhole;
    const { margins } = this.board;
    this.size = [width, height];
    const fits = AXES.map((n) => this.size[n] / (this.cells[n] + margins[n] + 2 * this.#rim));
    this.fitting = Math.min(LARGEST_CELL, ...fits);
    if (this.#framed) return this.#showFramed();
    // A view that gets a little shorter, as under a clash, doesn't shrink cells that are small.
    const least = this.#staysWhole ? 0 : Math.min(this.scale, SQUEEZE * this.board.leastCell);
    return this.#show(Math.max(this.fitting, wasWhole ? least : this.scale), this.origin);
  }

  // It then stays whole, however the view changes, until it is zoomed.
  showWhole() {
    this.resize();
    this.zoom(0);
  }

  // Zooms out as far as shows all these areas, until `unframe`. The first matter most.
  frame(areas, isRuled) {
    const scale = this.#framed?.scale ?? (this.isWhole ? 0 : this.scale);
    this.#framed = { areas, scale, isRuled };
    this.resize();
  }

  unframe() {
    if (!this.#framed) return;
    const { areas, scale } = this.#framed;
    this.#framed = undefined;
    this.resize();
    this.#show(Math.max(scale, this.fitting), this.origin);
    this.reveal(areas.slice(0, 1));
  }

  #showFramed() {
    const { areas, scale } = this.#framed;
    const fits = AXES.map((n) => {
      const from = Math.max(0, Math.min(...areas.map((area) => area[n])));
      const to = Math.max(from, ...areas.map((area) => area[n] + area[n + 2]));
      return (this.size[n] - BAR) / (to - from + this.board.margins[n] + 2 * this.#rim);
    });
    const wanted = Math.min(
      scale || this.board.leastCell,
      Math.max(LEAST_FRAMED, Math.min(...fits)),
    );
    this.#show(this.fitting < SQUEEZE * wanted ? wanted : this.fitting, this.origin);
    this.reveal(areas);
  }

  // The nearest pixel at which the grid can be seen: not under the pinned clues, nor outside.
  withinView(pixel) {
    return AXES.map((n) => clamp(pixel[n], this.edge[n] + 1, this.size[n] - 1));
  }

  // In cells; undefined over the pinned clues.
  pointAt(pixel) {
    const isOnClues = AXES.some((n) => pixel[n] < this.edge[n]);
    return isOnClues ? undefined : this.cellsAt(pixel);
  }

  cellsAt(pixel) {
    return AXES.map((n) => (pixel[n] - this.origin[n]) / this.scale);
  }

  pan(by) {
    this.#show(this.scale, plus(this.origin, by));
  }

  zoom(factor, centre = this.size.map((length) => length / 2)) {
    const scale = clamp(this.scale * factor, this.fitting, LARGEST_CELL);
    const point = this.cellsAt(centre);
    this.#staysWhole = scale === this.fitting;
    this.#show(
      scale,
      AXES.map((n) => centre[n] - point[n] * scale),
    );
  }

  // Pans as little as shows these areas. If they are too far apart, the first is shown.
  reveal(areas) {
    for (const area of [...areas].reverse()) {
      this.pan(
        AXES.map((n) => {
          const from = this.origin[n] + (Math.max(area[n], 0) - this.#rim) * this.scale;
          const to = this.origin[n] + (area[n] + area[n + 2] + this.#rim) * this.scale + BAR;
          return Math.max(this.edge[n] - from, Math.min(0, this.size[n] - to));
        }),
      );
    }
  }

  #show(scale, wanted) {
    const { size, cells, fitting } = this;
    const { margins } = this.board;
    const depth = AXES.map((n) =>
      Math.min(margins[n] * scale, Math.max(margins[n] * fitting, DEEPEST_CLUES * size[n])),
    );
    const start = AXES.map(
      (n) => depth[n] + this.#rim * (margins[n] ? Math.min(scale, fitting) : scale),
    );
    const spare = AXES.map((n) => size[n] - start[n] - (cells[n] + this.#rim) * scale);
    const origin = AXES.map((n) =>
      spare[n] >= 0 ? start[n] + spare[n] / 2 : clamp(wanted[n], start[n] + spare[n], start[n]),
    );
    const edge = AXES.map((n) => (margins[n] ? Math.max(origin[n], start[n]) : 0));
    Object.assign(this, { scale, origin, edge });

    // Along each axis: where a pane starts and its length, then the same in cells.
    const spans = AXES.map((n) => [
      edge[n],
      size[n] - edge[n],
      this.cellsAt(edge)[n],
      (size[n] - edge[n]) / scale,
    ]);
    const fill = (pane, [x, width, left, across], [y, height, top, down]) =>
      assign(pane, { x, y, width, height, viewBox: `${left} ${top} ${across} ${down}` });
    fill(this.pane, ...spans);
    this.pins.forEach((pin, axis) => {
      const strip = [edge[axis] - depth[axis], depth[axis], -margins[axis], margins[axis]];
      if (pin) fill(pin, ...spans.map((span, n) => (n === axis ? strip : span)));
    });
    this.bars.replaceChildren(
      ...AXES.flatMap((n) => (spare[n] < -1 ? this.#bar(n, start, spare) : [])),
    );
    this.#pinRulers();
    this.onChange(this);
  }

  #pinRulers() {
    for (const ruler of this.element.querySelectorAll(".rulers")) {
      const [axis, end] = [ruler.dataset.axis, ruler.dataset.end].map(Number);
      const room = this.size[axis] - (this.isWhole ? 0 : BAR) - this.origin[axis];
      const by = Math.min(0, room / this.scale - end);
      ruler.classList.toggle("pinned", by < -0.05);
      ruler.setAttribute("transform", `translate(${axis ? [0, by] : [by, 0]})`);
    }
  }

  // A scroll bar, which shows that there is more.
  #bar(axis, start, spare) {
    const [from, room] = [this.edge[axis], this.size[axis] - this.edge[axis]];
    const share = room / (room - spare[axis]);
    const area = (at, length) =>
      axis ? [this.size[0] - BAR, at, BAR, length] : [at, this.size[1] - BAR, length, BAR];
    const thumb = area(from + (start[axis] - this.origin[axis]) * share, room * share);
    return [rectangle("track", area(from, room)), rectangle("thumb", thumb, BAR / 2)];
  }
}
