// A hint: the next move, in words that are true of the screen.
//
// It has a `text`, and the `changes` that taking it makes, by slot. It may have `reasons`, places to
// shade; `candidates` to draw; marks to show `faded`; and the `chain` from a probe to its failure.

import { range } from "./dom.js";
import { edited, holding, partsOf } from "./entries.js";
import { tr } from "./language.js";
import { Position } from "./network.js";
import { bitsOf, lowestOf } from "./options.js";
import { Search, inksOf } from "./search.js";
import { listed, phrase, results, sentence } from "./words.js";

export function hintFor(game) {
  const screen = Position.of(game.network, game.entries);
  const { solution } = game.data;
  const missing = range(solution.length).filter((slot) =>
    screen.inks(slot, game.network.optionsIn(solution[slot])),
  );
  return mistakeIn(game) ?? nextStep(game, screen, missing) ?? revealed(game, missing);
}

function mistakeIn({ entries, data, network }) {
  const wrong = range(entries.length).filter((slot) => {
    const { mark } = partsOf(entries[slot]);
    return mark && !(network.meaningOf(mark) & network.optionsIn(data.solution[slot]));
  });
  if (!wrong.length) return undefined;
  const isOne = wrong.length === 1;
  return {
    text: isOne
      ? tr("The outlined mark is wrong.")
      : tr("The {count} outlined marks are wrong.", { count: wrong.length }),
    changes: new Map(wrong.map((slot) => [slot, edited(entries[slot], { mark: "" })])),
    action: isOne ? tr("Take it back") : tr("Take them back"),
  };
}

function revealed(game, [slot]) {
  const text = tr("There is no explanation from here on, so this comes from the answer.");
  return { text, changes: trueEntry(game, slot), action: tr("Reveal it") };
}

const trueEntry = ({ entries, data }, slot) =>
  new Map([[slot, holding(entries[slot], data.solution[slot])]]);

function nextStep(game, screen, missing) {
  const { network, board, data } = game;
  game.steps ??= data.steps.map((step) => unpacked(network, step));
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
  return {
    ...(move.rule ? fromRule(move, keeps, screen) : fromStep(move, keeps, screen)),
    changes: new Map(keeps.map(([slot, keep]) => [slot, narrowed(game, screen, slot, keep)])),
    action: inks ? tr("Fill it in") : tr("Mark it and go on"),
    leadsOn: !inks,
  };
}

// A move may be several techniques at once. One that inks, or leads to ink, is enough for a hint.
function plainestPart(move, screen) {
  const useful = move.wanted ? move.keeps.filter(([slot]) => move.wanted.has(slot)) : [];
  const goal = [inksOf(move, screen), useful, move.keeps].find((keeps) => keeps.length);
  return { ...move, ...move.partFor?.(goal) };
}

function unpacked(network, [text, reasons, fixes, links]) {
  const keeps = new Map();
  const all = fixes.map(([slot, mark, holds]) => {
    const option = network.optionsIn(mark);
    return [slot, holds ? option : ~option];
  });
  const assumption = links.length ? all.shift() : undefined;
  for (const [slot, keep] of all) keeps.set(slot, (keeps.get(slot) ?? -1) & keep);
  const chain = links.map((link) => unpacked(network, link));
  return { text, reasons, keeps: [...keeps], assumption, chain };
}

function narrowed({ network, entries }, screen, slot, keep) {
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
  const left = (notes && network.optionsIn(notes) & keep) || screen.options[slot] & keep;
  return edited(entries[slot], {
    notes: network.blank ? notes : network.marksIn(left),
    gone: network.marksIn(network.optionsIn(gone) | (network.everything & ~keep)),
  });
}

function fromRule(move, keeps, screen) {
  const { rule, says, facts, subject, reads, grounds = reads, argues, shows = [] } = move;
  const { network, options, placed } = screen;
  const named = (slots, last) =>
    listed(
      slots.map((slot) => network.names[slot]),
      last,
    );
  // What is left of a slot; or if that is much, what it loses.
  const said = keeps.map(([slot, keep]) => {
    const left = network.everything & keep & (network.blank ? options[slot] : -1);
    return [slot, network.blank || bitsOf(left).length <= 4 ? left : ~(options[slot] & ~keep)];
  });
  const clause = phrase(says ?? rule.says, {
    ...rule.fields,
    ...facts?.(),
    results: results(network, said, subject ?? named),
    found: named(
      keeps.map(([slot]) => slot),
      "or",
    ),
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
    text: [sentence(clause), ...unsaid.map((keep) => sequel(screen, keep))].join(" "),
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
  const candidates = candidatesIn(before, reads);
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
  return {
    text: [
      ...(faded.length ? [phrase("Leave the faded marks aside.")] : []),
      step.text,
      ...unsaid.map((keep) => sequel(screen, keep)),
    ].join(" "),
    reasons: step.reasons,
    candidates,
    faded,
    chain: supposing ? chainFrom(before, [supposing, ...step.chain], reads) : [],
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
