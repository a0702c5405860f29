// A hint: the next move, in words that are true of the screen.
//
// It has a `text`, the `changes` that taking it makes, by slot, and the `targets` among them. It may
// have its technique's `name`; `reasons`, places to shade; `candidates` and a `pattern` to draw; marks
// to show `faded`; and a `chain` of links to step through.

import { range } from "./dom.js";
import { edited, holding, partsOf } from "./entries.js";
import { tr } from "./language.js";
import { linkInWords } from "./links.js";
import { Position } from "./network.js";
import { bitsOf, lowestOf } from "./options.js";
import { Search, inksOf } from "./search.js";
import { listed, phrase, results, sentence } from "./words.js";

// An elimination that the player's notes already show is proved and passed over in silence.
export function hintFor({ network, board, data, givens, seen }) {
  const steps = data.steps.map((step) => unpacked(network, step));
  const game = { network, board, data, givens, steps, entries: [...seen] };
  const passed = [];
  for (;;) {
    const screen = Position.of(network, game.entries);
    const missing = range(network.size).filter((slot) =>
      screen.inks(slot, network.optionsIn(data.solution[slot])),
    );
    const hint = mistakeIn(game) ?? nextStep(game, screen, missing) ?? revealed(game, missing);
    const { changes, isMade } = hint;
    if (!isMade)
      return { ...hint, targets: [...changes.keys()], changes: new Map([...passed, ...changes]) };
    for (const [slot, entry] of changes) game.entries[slot] = entry;
    passed.push(...changes);
  }
}

function mistakeIn({ entries, data, network }) {
  const wrong = range(entries.length).filter((slot) => {
    const { mark } = partsOf(entries[slot]);
    return mark && !(network.meaningOf(mark) & network.optionsIn(data.solution[slot]));
  });
  return takingBack(entries, wrong);
}

export function takingBack(entries, wrong) {
  if (!wrong.length) return undefined;
  const isOne = wrong.length === 1;
  return {
    text: isOne
      ? tr("The outlined mark is wrong.")
      : tr("The {count} outlined marks are wrong.", { count: wrong.length }),
    changes: new Map(wrong.map((slot) => [slot, edited(entries[slot], { mark: "" })])),
    action: isOne ? tr("Take it back") : tr("Take them back"),
    isMistake: true,
  };
}

export function revealed(game, [slot]) {
  const text = tr("There is no explanation from here on, so this comes from the answer.");
  return { text, changes: trueEntry(game, slot), action: tr("Reveal it") };
}

const trueEntry = ({ entries, data }, slot) =>
  new Map([[slot, holding(entries[slot], data.solution[slot])]]);

function nextStep(game, screen, missing) {
  const { network, board, data } = game;
  const groundsOf = ({ reasons, keeps, chain }) => {
    const fixed = [keeps, ...chain.map((link) => link.keeps)].flat().map(([slot]) => slot);
    return [...new Set([...reasons.flatMap((place) => board.slotsIn(place)), ...fixed])];
  };
  const whole = new Search(screen, game.givens, game.steps, groundsOf).nextMove();
  const move = whole && plainestPart(whole, screen);
  const inks = Boolean(move && inksOf(move, screen).length);
  if (missing.length === 1 && !(inks && move.rule)) {
    const last = network.saying(missing[0], network.optionsIn(data.solution[missing[0]]));
    const text = sentence(phrase("if {fact}, every rule is met", { fact: last }));
    return { text, changes: trueEntry(game, missing[0]), action: tr("Fill it in") };
  }
  if (!move) return undefined;
  // Where there are crosses, a cell that is only narrowed is clutter, unless a later move needs it.
  const keeps = move.keeps.filter(
    ([slot, keep]) =>
      !network.blank ||
      screen.decides(slot, keep) ||
      screen.inks(slot, keep) ||
      move.wanted?.has(slot),
  );
  const told = move.rule ? fromRule(move, keeps, screen) : fromStep(move, keeps, screen);
  const trimmed = network.blank ? [] : keeps.filter(([slot, keep]) => !screen.decides(slot, keep));
  const isShown = ([slot, keep]) =>
    hasTrueNote(game, slot) && !(notesAt(game, slot) & screen.options[slot] & ~keep);
  const misled = trimmed
    .filter(([slot]) => notesAt(game, slot) & screen.options[slot] && !hasTrueNote(game, slot))
    .map(([slot]) => network.names[slot]);
  const warning = tr(
    "Your notes at {cells} lack a digit that is still possible, so this replaces them.",
    { cells: listed(misled) },
  );
  return {
    ...told,
    text: misled.length ? spoken([told.text, warning]) : told.text,
    isMade: trimmed.length > 0 && trimmed.length === keeps.length && trimmed.every(isShown),
    changes: new Map(keeps.map(([slot, keep]) => [slot, narrowed(game, screen, slot, keep)])),
    ...taking(inks),
  };
}

const notesAt = ({ network, entries }, slot) =>
  network.optionsIn(partsOf(entries[slot]).notes ?? "");

const hasTrueNote = (game, slot) =>
  Boolean(notesAt(game, slot) & game.network.optionsIn(game.data.solution[slot]));

export const taking = (inks) => ({
  action: inks ? tr("Fill it in") : tr("Mark it and go on"),
  leadsOn: !inks,
});

const spoken = (sentences) => sentences.join(phrase(" "));

export const withoutFaded = (faded, ...sentences) =>
  spoken(faded.length ? [phrase("Leave the faded marks aside."), ...sentences] : sentences);

// A move may be several techniques at once. One that inks, or leads to ink, is enough for a hint.
function plainestPart(move, screen) {
  const useful = move.wanted ? move.keeps.filter(([slot]) => move.wanted.has(slot)) : [];
  const goal = [inksOf(move, screen), useful, move.keeps].find((keeps) => keeps.length);
  return { ...move, ...move.partFor?.(goal) };
}

function unpacked(network, [text, reasons, fixes, links, name, pattern]) {
  const keeps = new Map();
  const all = fixes.map(([slot, mark, holds]) => {
    const option = network.optionsIn(mark);
    return [slot, holds ? option : ~option];
  });
  const assumption = links.length ? all.shift() : undefined;
  for (const [slot, keep] of all) keeps.set(slot, (keeps.get(slot) ?? -1) & keep);
  const chain = links.map((link) => unpacked(network, link));
  return { text, reasons, keeps: [...keeps], assumption, chain, name, pattern };
}

function narrowed(game, screen, slot, keep) {
  const { network, entries } = game;
  const option = screen.decides(slot, keep);
  const { notes, gone } = partsOf(entries[slot]);
  if (network.stack && option !== network.blank) {
    const left = screen.options[slot] & keep;
    const ink = screen.inks(slot, keep);
    const entry = ink ? holding(entries[slot], network.marksIn(ink)) : entries[slot];
    return edited(entry, { gone: network.marksIn(~left & -lowestOf(left)) });
  }
  if (option && network.blank) return holding(entries[slot], network.marksIn(option));
  if (option) return edited(entries[slot], { mark: network.marksIn(option) });
  const left = keep & (hasTrueNote(game, slot) ? notesAt(game, slot) : screen.options[slot]);
  return edited(entries[slot], {
    notes: network.blank ? notes : network.marksIn(left),
    gone: network.marksIn(network.optionsIn(gone) | (network.everything & ~keep)),
  });
}

function fromRule(move, keeps, screen) {
  const { rule, says, facts, subject, reads, grounds = reads, argues, shows = [] } = move;
  const { network, options, placed } = screen;
  // What is left of a slot; or if that is much, what it loses.
  const said = keeps.map(([slot, keep]) => {
    const left = network.everything & keep & (network.blank ? options[slot] : -1);
    return [slot, network.blank || bitsOf(left).length <= 4 ? left : ~(options[slot] & ~keep)];
  });
  const narrowing = keeps.map(([slot]) => slot);
  const clause = phrase(says ?? rule.says, {
    ...rule.fields,
    ...facts?.(),
    results: results(network, said, subject ?? ((slots) => network.named(slots))),
    found: network.named(narrowing, "or"),
  });
  const unsaid = keeps.filter(
    ([slot, keep], n) => ![0, said[n][1]].includes(screen.decides(slot, keep)),
  );
  // The digits that it argues from, each of which bars an open cell.
  const barring = screen
    .openIn(argues ? reads : [])
    .flatMap((slot) =>
      bitsOf(argues & network.everything & ~options[slot]).flatMap(
        (bit) => network.peers[slot].find((peer) => placed[peer] === 1 << bit) ?? [],
      ),
    );
  const known = grounds.filter((slot) => slot < network.size && placed[slot] && !rule.clues.length);
  const marked = ["table", "one way"].includes(rule.kind)
    ? reads.filter((slot) => screen.isInked(slot))
    : [];
  return {
    name: move.name ?? rule.name,
    text: spoken([sentence(clause), ...unsaid.map((keep) => sequel(screen, keep))]),
    reasons: [
      ...rule.clues,
      ...[...barring, ...known, ...marked].map((slot) => network.places[slot]),
    ],
    candidates: candidatesIn(screen, [...shows, ...unsaid.map(([slot]) => slot)]),
  };
}

function fromStep({ step, reads, before }, keeps, screen) {
  const { network } = screen;
  // The step was worded for a board without the marks that the player has made beyond it.
  const struckAt = step.pattern ? keeps.map(([slot]) => slot) : [];
  const candidates = candidatesIn(before, [...reads, ...struckAt]);
  const barring = [...candidates.keys()].flatMap((slot) =>
    network.peers[slot].filter((peer) => screen.placed[peer] & before.options[slot]),
  );
  const faded = [...new Set([...reads, ...barring])].filter((slot) =>
    screen.placed[slot] ? !before.placed[slot] : screen.isInked(slot) && !before.isInked(slot),
  );
  const unsaid = keeps.filter(
    ([slot, keep]) => screen.decides(slot, keep) && !before.decides(slot, keep),
  );
  const supposing = step.assumption && {
    text: sentence(phrase("suppose that {fact}", { fact: network.saying(...step.assumption) })),
    reasons: [],
    keeps: [step.assumption],
  };
  const [ringed, links = []] = step.pattern ?? [];
  const struck = keeps.flatMap(([slot, keep]) =>
    [...network.marksIn(screen.options[slot] & ~keep)].map((digit) => [slot, digit]),
  );
  const alongLinks = links.map((link, index) => ({
    text: linkInWords(network, link),
    reasons: [...link[0], ...link[1]].map(([slot]) => network.places[slot]),
    targets: [],
    candidates,
    pattern: { links: links.slice(0, index + 1), isStepping: true },
  }));
  return {
    name: step.name,
    pattern: ringed && { ringed, links, struck },
    text: withoutFaded(faded, step.text, ...unsaid.map((keep) => sequel(screen, keep))),
    reasons: step.reasons,
    candidates,
    faded,
    chain: supposing ? chainFrom(before, [supposing, ...step.chain], reads) : alongLinks,
  };
}

// Each link with the marks that are supposed once it is made, and the candidates that it sees.
function chainFrom(before, links, slots) {
  const position = before.copy();
  const supposed = new Map();
  return links.map(({ text, reasons, keeps }) => {
    const candidates = candidatesIn(position, slots);
    for (const [slot, keep] of keeps) {
      // A link may place a digit that clashes, which the next link then says.
      const option =
        bitsOf(keep).length === 1
          ? keep
          : position.decides(slot, keep) || position.inks(slot, keep);
      if (option) supposed.set(slot, position.network.marksIn(option));
      if (!position.placed[slot]) position.narrow(slot, keep);
    }
    const targets = keeps.map(([slot]) => slot);
    return { text, reasons, candidates, targets, supposed: new Map(supposed) };
  });
}

function sequel(screen, [slot, keep]) {
  const fact = screen.network.saying(slot, screen.decides(slot, keep));
  return sentence(phrase("then {fact}", { fact }));
}

function candidatesIn(position, slots) {
  const { network, options } = position;
  const narrow = position.openIn(slots).filter((slot) => options[slot] !== network.everything);
  return new Map(narrow.map((slot) => [slot, network.marksIn(options[slot])]));
}
