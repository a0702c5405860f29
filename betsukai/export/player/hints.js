// Hints, picked from the explanation that was made when the page was. Nothing is solved here.
//
// A hint is a list of parts, shown in turn; only the last marks the board. Each has a `text`, the
// `fixes` to outline, and the `action` that its button names. It may have `reasons` to shade, the
// crosses that it takes as `implied`, and for a probe the `chain` to its contradiction.

async function stepsOf({ puzzle, board }) {
  const bytes = Uint8Array.from(atob(puzzle.steps), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { steps } = await new Response(stream).json();
  return steps.map(([text, reasons, fixes, chain]) => ({
    text,
    reasons,
    chain,
    fixes: fixes.map(([place, mark, holds]) => ({ slot: board.slotOf(place), mark, holds })),
  }));
}

async function hintFor(game) {
  game.steps ??= await stepsOf(game);
  return mistakeIn(game) ?? nextStep(game) ?? revealed(game);
}

function mistakeIn({ marks, board }) {
  const wrong = range(board.slots).filter(
    (slot) => !isOpen(marks[slot]) && marks[slot] !== board.trueMark(slot),
  );
  if (!wrong.length) return undefined;
  const isOne = wrong.length === 1;
  const text = isOne
    ? "The outlined mark is wrong."
    : `The ${wrong.length} outlined marks are wrong.`;
  const fixes = wrong.map((slot) => ({ slot, mark: OPEN }));
  return [{ text, fixes, action: isOne ? "Take it back" : "Take them back" }];
}

// The first step that the player has not made. Many players never draw crosses, so a step that
// only crosses out is passed over once they have inked in something that comes after it.
function nextStep({ steps, marks, board }) {
  const isDue = (fix) => fix.holds && isOpen(marks[fix.slot]);
  const inks = (fix) => fix.holds && fix.mark !== CROSS;
  const goal = steps.findIndex((step) => step.fixes.some((fix) => isDue(fix) && inks(fix)));
  if (goal < 0) return undefined;
  const reached = steps.findLastIndex((step, index) => index < goal && step.fixes.some(inks));
  const due = steps.findIndex((step, index) => index > reached && step.fixes.some(isDue));
  const step = steps[due];
  const fixes = step.fixes.filter(isDue);

  // Steps that only rule out candidates leave no mark, so those that this one needs are told too.
  const areas = step.reasons.map((place) => board.areaOf(place));
  const isAmongReasons = (slot) => {
    const [, y, x] = board.placeOf(slot);
    return areas.some(
      ([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height,
    );
  };
  const bearsOnIt = ({ slot, mark }) =>
    fixes.some((fix) => fix.slot === slot || (fix.mark === mark && isAmongReasons(slot)));
  const earlier = steps.slice(0, due);
  const needed = earlier.filter((other, index) =>
    other.fixes.some(
      (fix) => !fix.holds && isOpen(marks[fix.slot]) && (index > reached || bearsOnIt(fix)),
    ),
  );
  const implied = earlier.flatMap((other) => other.fixes.filter(isDue));
  const leadUp = needed.map((other, index) => ({
    ...other,
    implied,
    action: `Go on (${index + 1} of ${needed.length + 1})`,
  }));
  return [...leadUp, { ...step, implied, fixes, action: "Fill it in" }];
}

function revealed({ marks, board }) {
  const slot = range(board.slots).find(
    (open) => isOpen(marks[open]) && isInked(board.trueMark(open)),
  );
  const text = "There is no explanation from here on, so this comes from the answer.";
  return [{ text, fixes: [{ slot, mark: board.trueMark(slot) }], action: "Reveal it" }];
}

function drawHint({ board, element, layers }, { reasons = [], implied = [], fixes = [] }) {
  const crosses = implied.map(({ slot, mark }) => board.drawMark(slot, mark));
  const outlines = fixes.map(({ slot }) =>
    rectangle("target", board.areaOf(board.placeOf(slot)), 0.12),
  );
  layers.hintUnder.replaceChildren(
    svg(
      "g",
      {},
      reasons.map((place) => rectangle("reason", board.areaOf(place), 0.1)),
    ),
  );
  layers.hintOver.replaceChildren(svg("g", { class: "implied" }, crosses), svg("g", {}, outlines));
  element.classList.toggle("hinting", fixes.length > 0);
  if (reasons.length) layers.hintOver.append(rulers(board));
}

// An explanation names a cell like r2c5, so the rows and columns are numbered while it shows.
function rulers({ width, height }) {
  return svg("g", {}, [
    ...range(width).map((x) => numeral("ruler", x + 0.5, height + 0.3, x + 1, 0.48)),
    ...range(height).map((y) => numeral("ruler", width + 0.29, y + 0.5, y + 1, 0.48)),
  ]);
}

function takeHint(game, { implied = [], fixes }) {
  for (const { slot, mark } of [...implied, ...fixes]) game.set(slot, mark);
  game.commit();
}
