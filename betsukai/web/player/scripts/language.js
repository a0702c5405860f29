// The page's words in the reader's language. The catalogues are gathered from the calls of `tr`, so
// its first argument must be written out.

import { byId } from "./dom.js";

export const book = JSON.parse(byId("book").textContent);

// For words that come with a puzzle.
export const translated = (text) => book.translations[text] ?? text;

export const tr = (text, fields = {}) =>
  translated(text).replace(/\{(\w+)\}/g, (_, name) => fields[name]);
