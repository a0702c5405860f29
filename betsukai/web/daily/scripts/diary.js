// What a visitor has done on each day, and the streak that comes of it.
//
// A day's entry has, by each puzzle's key, its `number`, `seconds` and `hints`, the date on which it
// was `begun`, and that on which it was `solved`. Every release must read what an earlier one wrote.

import { book } from "../../player/scripts/language.js";
import { store, storedObject } from "../../player/scripts/store.js";
import { countOn, later, latestBy, nextAfter, today } from "./calendar.js";

// Sites that share a host each have their own.
const keyOf = (day) => `daily:${new URL(".", location.href).pathname}:${day}`;

const resultsOn = (day) => Object.values(storedObject(keyOf(day))).filter(Boolean);

export function resultOf(day, puzzle) {
  const { seconds, hints, ...dates } = storedObject(keyOf(day))[puzzle.key] ?? {};
  return { ...dates, seconds: Number(seconds) || 0, hints: Number(hints) || 0 };
}

// `change` gives new fields from the old. The first solve stands, whatever is played after it.
export function record(day, puzzle, change) {
  const result = resultOf(day, puzzle);
  if (result.solved) return;
  const changed = { ...result, ...change(result), number: puzzle.number };
  store(keyOf(day), { ...storedObject(keyOf(day)), [puzzle.key]: changed });
}

export function stateOn(day) {
  if (new Set(solvedNumbers(day)).size >= countOn(day)) return "solved";
  return resultsOn(day).some((each) => each.begun || each.solved) ? "begun" : "";
}

export const solvedNumbers = (day) =>
  resultsOn(day).flatMap(({ solved, number }) => (solved ? [number] : []));

// A visitor who has flown west may be a day behind what they have already played.
export function openUntil() {
  if (new URLSearchParams(location.search).has("preview")) return "9999-12-31";
  const tomorrow = later(today(), 1);
  return resultsOn(tomorrow).some(({ begun }) => begun === tomorrow) ? tomorrow : today();
}

// A puzzle is in time until the next comes; or, if it was begun by then, for one day more.
function isKept(day) {
  const next = nextAfter(day) ?? later(day, 1);
  return resultsOn(day).some(
    ({ begun, solved }) =>
      (solved >= day || begun >= day) && (solved < next || (begun < next && solved <= next)),
  );
}

// In days with a puzzle. Today's is not yet missed.
export function streaks() {
  const [now, until] = [latestBy(today()), later(today(), 1)];
  let [current, best, solved] = [0, 0, 0];
  for (let day = nextAfter(later(book.start, -1)); day && day <= until; day = nextAfter(day)) {
    if (isKept(day)) current += 1;
    else if (day < now) current = 0;
    best = Math.max(best, current);
    solved += solvedNumbers(day).length;
  }
  return { current, best, solved };
}
