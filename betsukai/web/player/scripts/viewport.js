// The part of a board that is in view. Clues outside the grid stay pinned to its edges.
//
// Lengths are in pixels, and `scale` is a cell's. Each pair is across, then down.

import { assign, clamp, isByTouch, rectangle, svg } from "./dom.js";

const AXES = [0, 1];
const RIM = 0.6; // in cells
const LARGEST_CELL = 84;
const DEEPEST_CLUES = 0.4; // as a share of the view, beyond which they are squeezed

export class Viewport {
  scale = 0;
  origin = [Infinity, Infinity]; // of the grid's top left corner

  constructor(element, world, board, onChange) {
    const cells = [board.width, board.height].map((side, n) => side + board.data.beyond[n]);
    Object.assign(this, { element, board, onChange, cells });
    const pane = (content) => svg("svg", { preserveAspectRatio: "none" }, content);
    this.pane = pane(world);
    this.pins = board.margins.map((margin) => margin && pane(svg("use", { href: "#world" })));
    this.bars = svg("g");
    element.replaceChildren(this.pane, ...this.pins.filter(Boolean), this.bars);
    this.resize();
    // A board whose cells would be too small starts at its top left, large enough to play.
    const least = board.leastCell * (isByTouch() ? 1 : 0.6);
    if (this.scale < least) this.#show(1.25 * least, [Infinity, Infinity]);
  }

  get isWhole() {
    return this.scale <= this.fitting + 0.01;
  }

  resize() {
    const { width, height } = this.element.getBoundingClientRect();
    if (!width || !height) return;
    const wasWhole = !this.size || this.isWhole;
    const { margins } = this.board;
    this.size = [width, height];
    const fits = AXES.map((n) => this.size[n] / (this.cells[n] + margins[n] + 2 * RIM));
    this.fitting = Math.min(LARGEST_CELL, ...fits);
    // A view that only gets shorter for a while, as under a hint, doesn't shrink the cells much.
    const least = Math.min(this.scale, this.board.leastCell);
    this.#show(wasWhole ? Math.max(this.fitting, least) : this.scale, this.origin);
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
    this.#show(
      this.scale,
      AXES.map((n) => this.origin[n] + by[n]),
    );
  }

  zoom(factor, centre = this.size.map((length) => length / 2)) {
    const scale = clamp(this.scale * factor, this.fitting, LARGEST_CELL);
    const point = this.cellsAt(centre);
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
          const from = this.origin[n] + (area[n] - RIM) * this.scale;
          const to = from + (area[n + 2] + 2 * RIM) * this.scale;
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
    const start = AXES.map((n) => depth[n] + RIM * (margins[n] ? Math.min(scale, fitting) : scale));
    const spare = AXES.map((n) => size[n] - start[n] - (cells[n] + RIM) * scale);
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
    this.onChange(this);
  }

  // A scroll bar, which shows that there is more.
  #bar(axis, start, spare) {
    const [from, room] = [this.edge[axis], this.size[axis] - this.edge[axis]];
    const share = room / (room - spare[axis]);
    const area = (at, length) =>
      axis ? [this.size[0] - 7, at, 7, length] : [at, this.size[1] - 7, length, 7];
    const thumb = area(from + (start[axis] - this.origin[axis]) * share, room * share);
    return [rectangle("track", area(from, room)), rectangle("thumb", thumb, 3.5)];
  }
}
