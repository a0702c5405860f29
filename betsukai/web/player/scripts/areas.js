// Rules for what is joined up: one connected whole, or islands of given sizes.

import { range } from "./dom.js";
import { chunksOf, piecesOf } from "./lists.js";
import { OFF, ON } from "./options.js";
import { clueName, phrase } from "./words.js";

// Parameters: how many nodes; each one's part; then each edge's two nodes and its part. A *part* is
// a position among the slots, and the options with which it is present.
export function connected({ slots, parameters: [total, ...rest] }, position) {
  const { options } = position;
  const nodes = chunksOf(rest.slice(0, 2 * total), 2).map(([at, present]) => {
    const slot = slots[at];
    return { slot, present, isSure: !(options[slot] & ~present), ways: [] };
  });
  for (const [first, other, at, present] of chunksOf(rest.slice(2 * total), 4)) {
    const edge = { slot: slots[at], isPossible: options[slots[at]] & present };
    nodes[first].ways.push({ ...edge, to: nodes[other] });
    nodes[other].ways.push({ ...edge, to: nodes[first] });
  }
  const groups = piecesOf(
    nodes.filter(({ slot, present }) => options[slot] & present),
    ({ ways }) => ways.filter((way) => way.isPossible).map((way) => way.to),
  );
  const slotsAt = (group) => group.flatMap(({ slot, ways }) => [slot, ...ways.map((w) => w.slot)]);
  const needed = groups.filter((group) => group.some((node) => node.isSure));
  if (needed.length > 1) {
    const [smallest] = needed.sort((first, second) => first.length - second.length);
    return [{ blame: slotsAt(smallest).filter((slot) => position.isInked(slot)) }];
  }
  return groups
    .filter((group) => needed.length && group !== needed[0])
    .map((group) => ({
      keeps: group.map(({ slot, present }) => [slot, ~present]),
      reads: slotsAt(group.flatMap(({ ways }) => ways.map((way) => way.to))),
      grounds: group.flatMap(({ ways }) => ways.map((way) => way.to.slot)),
    }));
}

const ANY_SIZE = -1;

// Land is OFF, and sea is ON. A cell is its position among the slots.
class IslandMap {
  constructor({ slots, parameters: [, ...rest] }, position) {
    const sizes = rest.slice(0, slots.length);
    const sides = chunksOf(rest.slice(slots.length), 4);
    Object.assign(this, { slots, position, sizes, cells: range(slots.length) });
    this.beside = (cell) => sides[cell].filter((near) => near !== cell);
    this.islands = piecesOf(this.holding(this.cells, OFF), this.beside).map((cells) => {
      const numbers = cells.filter((cell) => sizes[cell]);
      const around = [...new Set(cells.flatMap(this.beside))];
      const exits = this.holding(around, 0);
      const reads = this.slotsOf([...cells, ...around]);
      return { cells, numbers, exits, reads, size: sizes[numbers[0]] };
    });
  }

  holding(cells, option) {
    return cells.filter((cell) => this.position.placed[this.slots[cell]] === option);
  }

  slotsOf(cells) {
    return cells.map((cell) => this.slots[cell]);
  }

  nameOf({ cells, numbers: [number], size }) {
    const at = this.position.network.names[this.slots[number ?? cells[0]]];
    if (!size) return phrase("the land at {cell}", { cell: at });
    return clueName(size === ANY_SIZE ? phrase("island") : size, at);
  }

  // A move that gives some cells a mark, because of one island or two.
  move(cells, option, ...causes) {
    const [island, other] = causes.map((cause) => this.nameOf(cause));
    return {
      keeps: this.slotsOf(cells).map((slot) => [slot, option]),
      reads: causes.flatMap(({ reads }) => reads),
      grounds: this.slotsOf(causes.flatMap((cause) => cause.cells)),
      facts: () => ({ island, other }),
    };
  }

  // `room` is all that is joined to it and is not sea.
  faultOf(island, room) {
    const { cells, numbers, size } = island;
    const name = this.nameOf(island);
    if (numbers.length > 1) return phrase("{island} is joined to another number", { island: name });
    if (size > 0 && cells.length > size)
      return phrase("{island} has too many cells", { island: name });
    if (room.length < size)
      return phrase("{island} has no room to grow to its size", { island: name });
    return room.some((cell) => this.sizes[cell])
      ? undefined
      : phrase("no island can reach {island}", { island: name });
  }
}

function wholeIslands(map) {
  const dry = [...map.holding(map.cells, OFF), ...map.holding(map.cells, 0)];
  const rooms = new Map(piecesOf(dry, map.beside).flatMap((room) => room.map((at) => [at, room])));
  return map.islands.flatMap((island) => {
    const fault = map.faultOf(island, rooms.get(island.cells[0]));
    if (fault) return [{ blame: map.slotsOf(island.cells), facts: () => ({ fault }) }];
    return island.cells.length === island.size ? [map.move(island.exits, ON, island)] : [];
  });
}

function betweenIslands(map) {
  const owners = new Map();
  return map.islands.flatMap((island) =>
    (island.size ? island.exits : []).flatMap((cell) => {
      if (owners.has(cell)) return [map.move([cell], ON, owners.get(cell), island)];
      owners.set(cell, island);
      return [];
    }),
  );
}

function enclosedCells(map) {
  return map
    .holding(map.cells, 0)
    .filter((cell) => map.holding(map.beside(cell), ON).length === map.beside(cell).length)
    .map((cell) => ({ keeps: [[map.slots[cell], ON]], reads: map.slotsOf(map.beside(cell)) }));
}

function growingIslands(map) {
  return map.islands
    .filter(({ cells, exits, size }) => exits.length === 1 && (!size || cells.length < size))
    .map((island) => map.move(island.exits, OFF, island));
}

// Parameters: a part, as in `solvers/network/island_map.py`; each cell's size, or 0 if it has no
// clue; then the four cells beside each, which is itself off the board.
export function islands(rule, position) {
  const parts = [wholeIslands, betweenIslands, enclosedCells, growingIslands];
  return parts[rule.parameters[0]](new IslandMap(rule, position));
}
