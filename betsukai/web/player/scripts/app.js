// The two views: the list of puzzles, and the one in play. The address's `#12` says which.

import { byId, html, icon, isByTouch, path, svg } from "./dom.js";
import { Game } from "./game.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { tr } from "./language.js";
import { showList } from "./list.js";
import { Hinting, button, say } from "./message.js";
import { Scene } from "./scene.js";
import { Viewport } from "./viewport.js";

const ROOMY_CELL = 26; // in pixels; with less, there are buttons to zoom
const TOUCH_MOVES = tr("Two fingers move and zoom the board, and so does one with the hand on.");
const MOUSE_MOVES = tr("The wheel moves a large board, and with Ctrl zooms it, as + and - do.");
const SHARED_KEYS = tr("Ctrl+Z undoes. ? gives a hint, ? again takes it, and Esc closes it.");

const book = JSON.parse(byId("book").textContent);
book.puzzles.forEach((puzzle, index) => (puzzle.number = index + 1));
const addressed = () => book.puzzles[Number(location.hash.slice(1)) - 1];

let play = null; // the game, with its scene, viewport and hinting

async function route() {
  const [left, puzzle] = [play?.game.puzzle, addressed()];
  play = null;
  const game = puzzle && (await Game.open(puzzle, showState));
  if (puzzle !== addressed()) return;
  byId("list").hidden = Boolean(puzzle);
  byId("play").hidden = !puzzle;
  if (game) return showPuzzle(game);
  showList(book);
  if (left) document.querySelector(`.card[href="#${left.number}"]`).focus();
}

function showPuzzle(game) {
  const { puzzle, board, data } = game;
  const controls = isByTouch()
    ? [board.byTouch, TOUCH_MOVES]
    : [board.byMouse, MOUSE_MOVES, SHARED_KEYS];
  byId("number").textContent = puzzle.number;
  byId("level").textContent = puzzle.level;
  byId("heading").textContent = puzzle.heading;
  byId("credit").textContent = puzzle.credit;
  byId("controls").textContent = controls.join(" ");
  byId("rules").replaceChildren(...book.rules[puzzle.genre].map((rule) => html("p", {}, rule)));
  byId("table").classList.toggle("in-colour", data.isInColour);
  byId("board").classList.toggle("by-touch", isByTouch() && !board.needsCursor);
  byId("tools").replaceChildren(...board.tools.map(toolButton));
  const width = board.tools.reduce((all, { span = 1 }) => all + span, 0);
  byId("tools").style.setProperty(
    "--columns",
    Math.ceil(width / Math.ceil(width / (width > 14 ? 8 : 7))),
  );
  byId("move").ariaPressed = "false";
  for (const [id, number] of Object.entries({
    previous: puzzle.number - 1,
    next: puzzle.number + 1,
  })) {
    if (book.puzzles[number - 1]) byId(id).href = `#${number}`;
    else byId(id).removeAttribute("href");
  }
  byId("zoom").hidden = true;
  say("");
  const scene = new Scene(game);
  play = { game, scene, viewport: new Viewport(byId("board"), scene.world, board, showZoom) };
  play.hinting = new Hinting(play, showState);
  showState();
  byId("board").focus();
}

function toolButton(tool) {
  const swatch = html("i", { class: "swatch" });
  swatch.style.background = tool.colour;
  const outline = tool.outline && svg("svg", { viewBox: "0 0 24 24" }, path("solid", tool.outline));
  const picture = tool.colour ? swatch : (outline ?? (tool.icon ? icon(tool.icon) : []));
  const element = html("button", { class: tool.digit ? "digit" : "" }, picture, tool.name ?? []);
  if (tool.label) element.title = element.ariaLabel = tool.label;
  if (tool.span) element.style.gridColumn = `span ${tool.span}`;
  element.addEventListener("click", () => {
    if (!play || play.game.isSolved) return;
    byId("move").ariaPressed = "false";
    play.game.board.useTool(play.game, tool);
    play.game.commit();
    showTools();
  });
  return element;
}

function showTools() {
  const { board, tool } = play.game;
  board.tools.forEach(({ mark }, index) => {
    if (mark) byId("tools").children[index].ariaPressed = String(mark === tool);
  });
}

function showZoom({ isWhole, fitting }) {
  byId("zoom-out").disabled = byId("whole").disabled = byId("move").disabled = isWhole;
  if (!isWhole || fitting < ROOMY_CELL) byId("zoom").hidden = false;
  if (isWhole) byId("move").ariaPressed = "false";
}

function showState() {
  const { game, scene, viewport, hinting } = play;
  hinting.clear();
  scene.showMarks();
  scene.showReview();
  showTools();
  byId("board").classList.toggle("solved", game.isSolved);
  byId("undo").disabled = !game.past.length;
  byId("redo").disabled = !game.future.length;
  byId("restart").disabled = !game.isBegun;
  byId("hint").disabled = game.isSolved || !game.data.solution;
  byId("warning").textContent = game.warning ?? "";
  const [clash] = game.review.clashes;
  if (game.isSolved) showSolved(game.puzzle);
  else if (clash) say("clash", clash.text());
  else if (viewport.isWhole) say("", book.rules[game.puzzle.genre][0]);
  else
    say(
      "",
      isByTouch()
        ? tr("Only part of the board is in view. Two fingers move it.")
        : tr("Only part of the board is in view. The wheel moves it."),
    );
}

function showSolved({ title, number }) {
  const hasNext = number < book.puzzles.length;
  const href = hasNext ? `#${number + 1}` : "#";
  const onward = html(
    "a",
    { class: "button", href },
    hasNext ? tr("Next puzzle") : tr("All puzzles"),
  );
  say("solved", title ? tr("Solved: {title}", { title }) : tr("Solved"), onward);
  play.viewport.zoom(0);
}

function askToRestart() {
  const clear = button(tr("Clear it"), () => play.game.restart());
  play.hinting.clear();
  say(
    "hint",
    tr("Clear the board? Undo can bring your marks back."),
    clear,
    button(tr("Keep it"), showState),
  );
}

const ACTIONS = {
  undo: () => play.game.undo(),
  redo: () => play.game.redo(),
  restart: askToRestart,
  hint: () => play.hinting.ask(),
  "show-help": () => byId("help").showModal(),
  "zoom-in": () => play.viewport.zoom(1.4),
  "zoom-out": () => play.viewport.zoom(1 / 1.4),
  whole: () => play.viewport.zoom(0),
  move: () => (byId("move").ariaPressed = String(byId("move").ariaPressed !== "true")),
};
for (const [id, action] of Object.entries(ACTIONS))
  byId(id).addEventListener("click", () => play && action());

// After a click, Space is for the board again. A button that was reached by Tab keeps the focus,
// or hands it to the one that takes its place.
byId("play").addEventListener("click", ({ detail, target }) => {
  if (!target.closest("button") || byId("help").open) return;
  if (detail) byId("board").focus();
  else if (!target.isConnected) {
    const buttons = [...byId("message").querySelectorAll("button")];
    (
      buttons.find((each) => each.textContent === target.textContent) ??
      buttons[0] ??
      byId("board")
    ).focus();
  }
});
for (const type of ["storage", "focus", "pageshow", "pointerdown", "keydown"])
  addEventListener(type, () => play?.game.follow(), true);
addEventListener("storage", () => addressed() || showList(book));
addEventListener("hashchange", route);
new ResizeObserver(() => play?.viewport.resize()).observe(byId("board"));
listenToPointer(byId("board"), () => play);
listenToKeys(byId("board"), () => play, {
  onHint: () => (play.hinting.hint ? play.hinting.take() : play.hinting.ask()),
  onEscape: showState,
  onKey: showTools,
});
route();
