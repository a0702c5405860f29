// Progress and settings in the browser's store, which all tabs share.
//
// Progress is `marks`, the entries joined by commas; `state`, for the list; and the `past` and `future` of
// undo. Every release must read what an earlier one wrote, which may lack the last two.

import { tr } from "./language.js";

const USUAL_SETTINGS = { sums: true, crosses: false, timer: true };

// Where the browser refuses to store it, it lasts for as long as the page is open.
const unstored = new Map();

export function storedText(key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return localStorage.getItem(`betsukai:${key}`);
  } catch {
    return null;
  }
}

export function storedObject(key) {
  try {
    return { ...JSON.parse(storedText(key)) };
  } catch {
    return {};
  }
}

// Gives whether the browser took it.
export function store(key, value) {
  try {
    localStorage.setItem(`betsukai:${key}`, JSON.stringify(value));
  } catch {
    unstored.set(key, JSON.stringify(value));
    return false;
  }
  unstored.delete(key);
  return true;
}

export const setting = (name) => Boolean(storedObject("settings")[name] ?? USUAL_SETTINGS[name]);

export const toggleSetting = (name) =>
  store("settings", { ...storedObject("settings"), [name]: !setting(name) });

export const savedProgress = (puzzle) => storedObject(puzzle.key);

// Gives a warning if not all of it was stored.
export function saveProgress(puzzle, progress) {
  if (store(puzzle.key, progress)) return undefined;
  if (store(puzzle.key, { marks: progress.marks, state: progress.state }))
    return tr(
      "The browser's store is nearly full. Your marks are saved, but undo won't survive a reload.",
    );
  unstored.set(puzzle.key, JSON.stringify(progress));
  return tr("This browser won't save your progress, so it will be lost when the page closes.");
}
