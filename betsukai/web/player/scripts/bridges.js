// The board on which one or two bridges join islands that face each other.

import { Board, toolsWith } from "./board.js";
import { cross, numeral, path, range, svg } from "./dom.js";
import { CROSS, PENCIL, heldIn, partsOf } from "./entries.js";
import { tr } from "./language.js";
import { cellOf, fromCentre, isSame, minus, plus, sideOf } from "./points.js";

const ISLAND_REACH = 0.42;

export class BridgeBoard extends Board {
  byTouch = tr("Drag from an island, or tap between two. Do it again for a second bridge.");
  byMouse = tr(
    "Drag from an island, or click between two. Do it again for a second bridge. A right click " +
      "crosses out. Keys: the arrows move, and with Shift they build.",
  );
  isUnderArt = true;
  clueInset = 0.02;

  constructor(data, network) {
    super(data, network);
    this.spans = this.places.map((place) => data.spans[place]);
    this.islands = data.clued.flatMap((row, y) => row.flatMap((is, x) => (is ? [[x, y]] : [])));
    this.cursor = this.islands[0] ?? this.cursor;
    this.tools = toolsWith({ mark: this.inks[0], name: tr("Bridge"), icon: "line" });
  }

  areasOf(place) {
    if (!this.data.spans[place]) return super.areasOf(place);
    const [[x, y], [toX, toY]] = this.data.spans[place];
    return [
      toX > x ? [x + 0.9, y + 0.22, toX - x - 0.8, 0.56] : [x + 0.22, y + 0.9, 0.56, toY - y - 0.8],
    ];
  }

  slotsIn(place) {
    const isAt = (slot) =>
      place[0] === "cell"
        ? this.spans[slot].some((end) => isSame(end, cellOf(place)))
        : isSame(this.places[slot], place);
    return range(this.places.length).filter(isAt);
  }

  drawEntry(slot, entry) {
    const [held, { gone }] = [heldIn(entry), partsOf(entry)];
    if (held === CROSS) return cross(this.#beside(slot, 0), 0.1);
    const left = [...this.network.marksIn(held ? this.network.meaningOf(held) : -1)];
    const known = left.filter((mark) => !gone.includes(mark));
    const note = known.length < left.length ? this.#counts(slot, known) : [];
    return svg("g", {}, held ? this.#bridge(slot, held) : [], note);
  }

  drawCandidates(slot, marks) {
    const least = marks[0] === CROSS ? [] : this.#bridge(slot, marks[0]);
    return svg("g", {}, least, this.#counts(slot, [...marks]));
  }

  #bridge(slot, mark) {
    const [[x, y], [toX, toY]] = this.spans[slot];
    const lines = (mark === this.inks[1] ? [-0.13, 0.13] : [0]).map((shift) => {
      const [right, down] = [0.5 + shift * (toY > y), 0.5 + shift * (toX > x)];
      return `M${x + right} ${y + down}L${toX + right} ${toY + down}`;
    });
    return path(mark === PENCIL ? "line pencil" : "line bridge", lines.join(""));
  }

  // How many bridges it may still have, such as 0/1.
  #counts(slot, marks) {
    const text = marks.map((mark) => this.network.marks.indexOf(mark)).join("/");
    return numeral("note notes", this.#beside(slot, 0.26), text, 0.45);
  }

  // Near its middle, but not at a cell's centre, where another may cross it.
  #beside(slot, aside) {
    const [[x, y], [toX, toY]] = this.spans[slot];
    const along = (toX - x + toY - y) % 2 ? 0 : -0.22;
    return plus(this.middles[slot], toX > x ? [along, -aside] : [aside, along]);
  }

  // The slot of the bridge that leaves an island this way, or -1.
  #leaving(island, step) {
    const [near, far] = step[0] + step[1] > 0 ? [0, 1] : [1, 0];
    const wayTo = (end) => minus(end, island).map(Math.sign);
    return this.spans.findIndex(
      (ends) => isSame(ends[near], island) && isSame(wayTo(ends[far]), step),
    );
  }

  // The bridge that passes closest to a point. One that is there already has the advantage.
  #nearest(game, point) {
    const distances = this.spans.map(([from, to], slot) => {
      const along = to[0] > from[0] ? 0 : 1;
      const aside = Math.abs(point[1 - along] - from[1 - along] - 0.5);
      const isBetween = point[along] > from[along] + 0.5 && point[along] < to[along] + 0.5;
      const isBuilt = this.inks.includes(heldIn(game.entries[slot]));
      return isBetween && aside < 0.5 ? aside - 0.25 * isBuilt : Infinity;
    });
    const least = Math.min(...distances);
    return least < Infinity ? distances.indexOf(least) : -1;
  }

  #build(game, slot, mark) {
    if (slot < 0) return;
    if (mark === this.inks[0]) this.cycle(game, slot, this.inks);
    else this.toggle(game, slot, mark);
  }

  press(game, start, mark) {
    const island = this.islands.find((at) => Math.hypot(...fromCentre(start, at)) < ISLAND_REACH);
    if (!island) {
      const slot = this.#nearest(game, start);
      return slot < 0 ? undefined : () => this.#build(game, slot, mark);
    }
    this.cursor = island;
    return (point) => {
      const gone = fromCentre(point, island);
      if (Math.hypot(...gone) > 0.6) this.#build(game, this.#leaving(island, sideOf(gone)), mark);
    };
  }

  // An arrow goes to the island that this one faces, or else to the nearest on that side.
  key(game, { key, step, shiftKey }) {
    if (!step) return this.useNumberedTool(game, key);
    if (shiftKey) this.#build(game, this.#leaving(this.cursor, step), game.tool);
    else {
      const [along, aside] = step[0] ? [0, 1] : [1, 0];
      const ahead = (island) => (island[along] - this.cursor[along]) * step[along];
      const cost = (island) => {
        const off = Math.abs(island[aside] - this.cursor[aside]);
        return ahead(island) + (off && this.width + this.height + 2 * off);
      };
      const onward = this.islands.filter((island) => ahead(island) > 0);
      this.cursor = onward.sort((first, second) => cost(first) - cost(second))[0] ?? this.cursor;
    }
    return true;
  }
}
