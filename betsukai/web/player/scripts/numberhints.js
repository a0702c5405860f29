// A hint where cells take whole numbers, in the form that `hints.js` describes.
//
// It is a mistake; or a plain move from the player's own numbers; or the first step of the stored
// solve that the player lacks.

import { range } from "./dom.js";
import { edited, partsOf } from "./entries.js";
import { revealed, taking, takingBack, withoutFaded } from "./hints.js";
import { markOf, numberOf, numbersIn } from "./numbering.js";
import { phrase, sentence } from "./words.js";

const MOST_NOTES = 6;

export function numberHint(game) {
  const { entries, data } = game;
  const marks = entries.map((entry) => partsOf(entry).mark);
  const wrong = range(marks.length).filter((at) => marks[at] && marks[at] !== data.solution[at]);
  const hint =
    takingBack(entries, wrong) ??
    plainMove(game) ??
    storedStep(game, marks) ??
    revealed(game, [marks.indexOf("")]);
  return { ...hint, targets: [...hint.changes.keys()] };
}

function plainMove({ entries, network }) {
  const [move] = network.moves(numbersIn(entries));
  if (!move) return undefined;
  const { kind, fields, on, slot, number } = move;
  const { says, name } = network.rules.get(kind);
  return {
    name,
    text: sentence(phrase(says, { ...fields, number, found: network.names[slot] })),
    reasons: on.map((at) => network.places[at]),
    changes: new Map([[slot, edited(entries[slot], { mark: markOf(number) })]]),
    ...taking(true),
  };
}

function storedStep({ entries, data, givens, network }, marks) {
  const known = givens.map(Boolean); // when a step was worded
  for (const [text, reasons, all, links, name] of data.steps) {
    const fixes = all.slice(Number(links.length > 0)); // a probe's first is its assumption
    const news = fixes.filter(
      ([slot, mark, holds]) =>
        !marks[slot] && (holds || !partsOf(entries[slot]).gone.includes(mark)),
    );
    if (news.length) {
      const faded = range(marks.length).filter((slot) => marks[slot] && !known[slot]);
      return {
        ...{ name, reasons, faded },
        text: withoutFaded(faded, text),
        changes: changesFor(news, entries, network),
        chain: links.length ? chainOf(all[0], links, network) : [],
        ...taking(news.some(([, , holds]) => holds)),
      };
    }
    for (const [slot, , holds] of fixes) known[slot] ||= holds;
  }
  return undefined;
}

// A cell that has few numbers left gets them as notes.
function changesFor(fixes, entries, { inks }) {
  const changes = new Map();
  for (const [slot, mark, holds] of fixes) {
    const entry = changes.get(slot) ?? entries[slot];
    const gone = partsOf(entry).gone + mark;
    const left = inks.filter((each) => !gone.includes(each));
    const notes =
      left.length > MOST_NOTES ? partsOf(entry).notes?.replace(mark, "") : left.join("");
    changes.set(slot, edited(entry, holds ? { mark } : { gone, notes }));
  }
  return changes;
}

function chainOf([slot, mark], links, { names }) {
  const fact = phrase("{places} is {marks}", { places: names[slot], marks: numberOf(mark) });
  const opening = [sentence(phrase("suppose that {fact}", { fact })), [], [[slot, mark, true]]];
  const supposed = new Map();
  return [opening, ...links].map(([text, reasons, fixes]) => {
    for (const [at, held, holds] of fixes) if (holds) supposed.set(at, held);
    return { text, reasons, targets: fixes.map(([at]) => at), supposed: new Map(supposed) };
  });
}
