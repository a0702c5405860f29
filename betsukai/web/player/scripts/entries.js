// What a player has put in a slot, as the text that is saved.
//
// An entry is a mark, then `?` and pencil notes, then `!` and the marks that hints have ruled out.
// Each part may be missing. Notes stay under a mark, so that erasing it shows them again.

export const CROSS = ".";
export const PENCIL = "?";

export function partsOf(entry) {
  const [, mark, notes, gone = ""] = /^([^?!]*)(?:\?([^!]*))?(?:!(.*))?$/s.exec(entry);
  return { mark, notes, gone };
}

export function edited(entry, changes) {
  const { mark, notes, gone } = { ...partsOf(entry), ...changes };
  return mark + (notes === undefined ? "" : PENCIL + notes) + (gone && `!${gone}`);
}

// On a board without digits, the pencil is one more mark.
export function heldIn(entry) {
  const { mark, notes } = partsOf(entry);
  return mark || (notes === undefined ? "" : PENCIL);
}

export const holding = (entry, held) =>
  edited(entry, held === PENCIL ? { mark: "", notes: "" } : { mark: held, notes: undefined });
