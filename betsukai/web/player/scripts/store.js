// Progress in the browser's store, which all tabs share.
//
// It is `marks`, the entries joined by commas; `state`, for the list; and the `past` and `future` of
// undo. Every release must read what an earlier one wrote, which may lack the last two.

import { tr } from "./language.js";

// Where the browser refuses to store it, it lasts for as long as the page is open.
const unstored = new Map();

export function storedText(puzzle) {
  if (unstored.has(puzzle.key)) return unstored.get(puzzle.key);
  try {
    return localStorage.getItem(`betsukai:${puzzle.key}`);
  } catch {
    return null;
  }
}

export function savedProgress(puzzle) {
  try {
    return JSON.parse(storedText(puzzle)) ?? {};
  } catch {
    return {};
  }
}

// Gives a warning if not all of it was stored.
export function saveProgress(puzzle, progress) {
  const withoutUndo = { marks: progress.marks, state: progress.state };
  for (const attempt of [progress, withoutUndo]) {
    try {
      localStorage.setItem(`betsukai:${puzzle.key}`, JSON.stringify(attempt));
    } catch {
      continue;
    }
    unstored.delete(puzzle.key);
    if (attempt === progress) return undefined;
    return tr(
      "The browser's store is nearly full. Your marks are saved, but undo won't survive a reload.",
    );
  }
  unstored.set(puzzle.key, JSON.stringify(progress));
  return tr("This browser won't save your progress, so it will be lost when the page closes.");
}
