// The two views: the list of puzzles, and the one in play. The address's `#12` says which.

const byId = (id) => document.getElementById(id);
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
const book = JSON.parse(byId("book").textContent);
book.puzzles.forEach((puzzle, index) => (puzzle.number = index + 1));

let game = null;
let hint = [];

function route() {
  const left = game?.puzzle;
  const puzzle = book.puzzles[Number(location.hash.slice(1)) - 1];
  byId("list").hidden = Boolean(puzzle);
  byId("play").hidden = !puzzle;
  game = null;
  if (puzzle) showPuzzle(puzzle);
  else showList(left);
}

function showList(left) {
  const sections = Object.entries(book.levels).flatMap(([level, about]) => {
    const cards = book.puzzles.filter((puzzle) => puzzle.level === level).map(card);
    if (!cards.length) return [];
    const solved = cards.filter((element) => element.classList.contains("solved")).length;
    const heading = html(
      "h2",
      {},
      capitalised(level),
      html("small", {}, `${solved} of ${cards.length} solved`),
    );
    return [
      html("section", {}, heading, html("p", {}, about), html("div", { class: "cards" }, cards)),
    ];
  });
  byId("list").replaceChildren(byId("list").firstElementChild, ...sections);
  if (left) document.querySelector(`.card[href="#${left.number}"]`).focus();
}

function card(puzzle) {
  const state = savedProgress(puzzle)?.state ?? "";
  const isSolved = state === "solved";
  const caption = (isSolved && puzzle.title) || puzzle.heading;
  return html(
    "a",
    {
      class: `card ${state}`,
      href: `#${puzzle.number}`,
      "aria-label": `${puzzle.number}, ${caption} ${state}`,
    },
    html("b", {}, puzzle.number),
    icon(isSolved ? "solved" : puzzle.genre),
    html("small", {}, caption),
  );
}

function showPuzzle(puzzle) {
  game = new Game(puzzle, byId("board"), showState);
  const { tools, controls } = game.board;
  byId("number").textContent = puzzle.number;
  byId("level").textContent = capitalised(puzzle.level);
  byId("heading").textContent = puzzle.heading;
  byId("credit").textContent = puzzle.credit;
  byId("controls").textContent = `${controls} ${SHARED_KEYS}`;
  byId("rules").replaceChildren(...book.rules[puzzle.genre].map((rule) => html("p", {}, rule)));
  byId("table").classList.toggle("in-colour", Boolean(puzzle.palette));
  byId("tools").replaceChildren(...tools.map(toolButton));
  byId("tools").style.setProperty("--columns", Math.min(6, tools.length));
  for (const [id, number] of [
    ["previous", puzzle.number - 1],
    ["next", puzzle.number + 1],
  ]) {
    if (book.puzzles[number - 1]) byId(id).href = `#${number}`;
    else byId(id).removeAttribute("href");
  }
  showState();
  scrollTo(0, 0);
  game.element.focus({ preventScroll: true });
}

function toolButton(tool) {
  const button = html(
    "button",
    { class: tool.digit ? "digit" : "" },
    tool.icon ? icon(tool.icon) : [],
    tool.name ?? [],
  );
  if (tool.label) button.title = button.ariaLabel = tool.label;
  if (tool.colour) button.firstChild.style.color = tool.colour;
  if (tool.span) button.style.gridColumn = `span ${tool.span}`;
  button.addEventListener("click", () => {
    if (game.isSolved) return;
    game.board.useTool(game, tool);
    game.commit();
    showTools();
  });
  return button;
}

function showTools() {
  game.board.tools.forEach(({ mark, digit }, index) => {
    const button = byId("tools").children[index];
    if (mark) button.ariaPressed = String(mark === game.tool);
    if (digit)
      button.classList.toggle(
        "spent",
        game.marks.filter((held) => held === digit).length >= game.board.width,
      );
  });
}

function showState() {
  hint = [];
  drawHint(game, {});
  showTools();
  byId("undo").disabled = !game.past.length;
  byId("redo").disabled = !game.future.length;
  byId("restart").disabled = !game.isBegun;
  byId("hint").disabled = game.isSolved || !game.puzzle.solution;
  if (!game.isSolved) return showMessage("");
  const { title, number } = game.puzzle;
  const hasNext = number < book.puzzles.length;
  const onward = html(
    "a",
    { class: "button", href: hasNext ? `#${number + 1}` : "#" },
    hasNext ? "Next puzzle" : "All puzzles",
  );
  showMessage("solved", html("h2", {}, title ? `Solved: ${title}` : "Solved"), onward);
}

function showMessage(kind, ...parts) {
  byId("message").className = kind;
  byId("message").replaceChildren(...parts);
  if (!parts.length) return;
  byId("help").open = false;
  byId("message").scrollIntoView({ block: "nearest" });
}

// Asking again while a hint shows goes on to its next part, and after the last takes it.
async function askForHint() {
  if (byId("hint").disabled) return;
  if (hint.length === 1) return takeHint(game, hint[0]);
  const asker = game;
  const parts = hint.length ? hint.slice(1) : await hintFor(asker);
  if (asker !== game) return;
  hint = parts;
  showHint(hint[0]);
}

function showHint(part) {
  const { text, chain = [], action } = part;
  const links = chain.map((link) => html("li", {}, link));
  const why = html("details", {}, html("summary", {}, "Why it fails"), html("ol", {}, links));
  const button = html("button", {}, action);
  button.addEventListener("click", askForHint);
  drawHint(game, part);
  showMessage("hint", html("p", {}, text), ...(chain.length ? [why] : []), button);
}

byId("undo").addEventListener("click", () => game.undo());
byId("redo").addEventListener("click", () => game.redo());
byId("restart").addEventListener("click", () => game.restart());
byId("hint").addEventListener("click", askForHint);
// After a click, Space is for the board again. A button that was reached by Tab keeps the focus.
byId("play").addEventListener("click", (event) => {
  if (event.detail && event.target.closest("button")) byId("board").focus({ preventScroll: true });
});
byId("help").open = matchMedia("(min-width: 860px)").matches;
listenToPointer(byId("board"), () => game);
listenToKeys(() => game, { onHint: askForHint, onKey: showTools });
addEventListener("hashchange", route);
route();
