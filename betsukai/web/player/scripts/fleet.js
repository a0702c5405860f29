// A fleet of straight ships. One is finished once it has water at both ends.

import { range } from "./dom.js";
import { chunksOf, stretchesOf } from "./lists.js";
import { OFF, ON } from "./options.js";

// Each run of ship cells in a line, with the slots beyond its ends that are not water yet.
function runsIn(line, placed) {
  return stretchesOf(line.map((slot) => placed[slot] === ON)).map((run) => {
    const ends = [line[run[0] - 1], line[run.at(-1) + 1]];
    const open = ends.filter((beyond) => beyond !== undefined && placed[beyond] !== OFF);
    return { cells: run.map((at) => line[at]), open };
  });
}

// Parameters: by length, how many ships there are. The slots are the cells, in reading order.
export function fleet({ slots, parameters }, { placed, network: { width } }) {
  const rows = chunksOf(slots, width);
  const columns = range(width).map((x) => rows.map((row) => row[x]));
  const runs = [...rows, ...columns].flatMap((line) => runsIn(line, placed));
  const isLong = ({ cells }) => cells.length > 1;
  const inLong = new Set(runs.filter(isLong).flatMap(({ cells }) => cells));
  const singles = slots
    .filter((slot) => placed[slot] === ON && !inLong.has(slot))
    .map((slot) => ({
      cells: [slot],
      open: runs.filter(({ cells }) => cells[0] === slot).flatMap(({ open }) => open),
    }));
  const ships = [...runs.filter(isLong), ...singles];
  const finished = (length) => ships.filter((s) => s.cells.length === length && !s.open.length);
  const broken = (length, some) => ({
    facts: () => ({ length }),
    blame: some.flatMap(({ cells }) => cells),
  });
  const spare = parameters.findIndex((count, length) => finished(length).length > count);
  if (spare >= 0) return [broken(spare, finished(spare))];
  const longest = parameters.findLastIndex((count, length) => finished(length).length < count);
  return ships.flatMap((ship) => {
    const { length } = ship.cells;
    if (length < longest || (!ship.open.length && parameters[length])) return [];
    if (length > longest) return [broken(length, [ship])];
    const keeps = ship.open.map((slot) => [slot, OFF]);
    return [{ keeps, facts: () => ({ length }), reads: ship.cells }];
  });
}
