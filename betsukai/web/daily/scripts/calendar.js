// The site's days. A day is a date as text, such as 2027-01-31, so no time zone can shift it.

import { book } from "../../player/scripts/language.js";

const DAY = 86_400_000; // in milliseconds

export const later = (day, count) =>
  new Date(Date.parse(day) + count * DAY).toISOString().slice(0, 10);

export const daysBetween = (first, last) => (Date.parse(last) - Date.parse(first)) / DAY;

// By the visitor's own clock.
export function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export const lastDay = later(book.start, book.counts.length - 1);

// How many puzzles a day has: none on a day of rest, or outside the site.
export const countOn = (day) => book.counts[daysBetween(book.start, day)] ?? 0;

// The latest day with a puzzle, up to this one.
export function latestBy(day) {
  const index = book.counts.findLastIndex((count, n) => count && n <= daysBetween(book.start, day));
  return index < 0 ? undefined : later(book.start, index);
}

export function nextAfter(day) {
  const index = book.counts.findIndex((count, n) => count && n > daysBetween(book.start, day));
  return index < 0 ? undefined : later(book.start, index);
}

export function dateInWords(day, parts = { weekday: "long", day: "numeric", month: "long" }) {
  const options = { ...parts, timeZone: "UTC" };
  try {
    return new Date(day).toLocaleDateString(document.documentElement.lang, options);
  } catch {
    return new Date(day).toLocaleDateString(undefined, options); // a catalogue's own odd code
  }
}
