// The view of the puzzle in play, which a set's page and the daily site share.
//
// Its *host* has `onOpen`, to fill in the header, and `onward`, which gives the `note` and `buttons`
// for a solved puzzle. It may have `onChange` and `onHint`. With `showsAnswer`, nothing can be marked.

import { byId, html, isByTouch } from "./dom.js";
import { Game } from "./game.js";
import { Hinting } from "./hinting.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { tr } from "./language.js";
import { aboutCell, button, say } from "./message.js";
import { Scene } from "./scene.js";
import { fillSheet } from "./sheet.js";
import { setting, toggleSetting } from "./store.js";
import { Toolbar } from "./toolbar.js";
import { Viewport } from "./viewport.js";

const ROOMY_CELL = 24; // in pixels; with less, there are buttons to zoom
const PLAIN_RIM = 0.3; // in cells
const TOUCH_MOVES = tr("Two fingers move and zoom the board, and so does one with the hand on.");
const MOUSE_MOVES = tr("The wheel moves a large board, and with Ctrl zooms it, as + and - do.");
const SHARED_KEYS = tr("Ctrl+Z undoes. ? gives a hint, a stage each time, and Esc closes it.");

let play = null; // the game, with its host, scene, viewport, toolbar and hinting
let opening = null; // the request that may still become that

export const gameInPlay = () => play?.game;

// Gives the puzzle that was in play.
export function closePuzzle() {
  const left = play?.game.puzzle;
  play = opening = null;
  byId("help").close();
  byId("sheet").replaceChildren();
  return left;
}

export async function openPuzzle(puzzle, host) {
  const request = (opening = {});
  const game = await Game.open(puzzle, showState, host.showsAnswer);
  if (request !== opening) return;
  byId("list").hidden = true;
  byId("play").hidden = false;
  host.onOpen(puzzle);
  showAbout(game);
  const toolbar = new Toolbar(game, showChoice);
  byId("move").ariaPressed = "false";
  byId("zoom").hidden = true;
  byId("tools").hidden = byId("actions").hidden = Boolean(host.showsAnswer);
  say("");
  const scene = new Scene(game);
  const viewport = new Viewport(byId("board"), scene.world, game.board, showZoom, PLAIN_RIM);
  play = { host, game, scene, viewport, toolbar };
  play.hinting = new Hinting(play, showState);
  showState();
  // The buttons that zoom may have taken room since the view was measured.
  if (!game.isSolved) viewport.open();
  fillSheet(game, scene, host.showsAnswer);
  // In another page's frame, the focus is not ours to take.
  if (window === window.top || document.hasFocus()) byId("board").focus({ preventScroll: true });
}

function showAbout({ puzzle, board, data }) {
  const controls = isByTouch()
    ? [board.byTouch, TOUCH_MOVES]
    : [board.byMouse, MOUSE_MOVES, SHARED_KEYS];
  byId("credit").textContent = puzzle.credit;
  byId("controls").textContent = [...controls, aboutCell(3, 4)].join(" ");
  byId("rules").replaceChildren(...puzzle.rules.map((rule) => html("p", {}, rule)));
  byId("sums").checked = setting("sums");
  byId("sums").parentElement.hidden = !board.hasSums;
  byId("message").dataset.rule = puzzle.brief;
  byId("table").classList.toggle("in-colour", data.isInColour);
  byId("board").classList.toggle("by-touch", isByTouch() && !board.needsCursor);
}

function showZoom({ isWhole, fitting, isFraming }) {
  byId("zoom-out").disabled = byId("whole").disabled = byId("move").disabled = isWhole;
  if (!isFraming && (!isWhole || fitting < ROOMY_CELL)) byId("zoom").hidden = false;
  if (isWhole) byId("move").ariaPressed = "false";
  if (play && !byId("message").className) showStanding();
}

export function showState() {
  if (!play) return;
  const { host, game, scene, viewport, toolbar, hinting } = play;
  hinting.clear();
  scene.showMarks();
  scene.showReview();
  toolbar.show();
  byId("board").classList.toggle("solved", game.isSolved);
  byId("play").classList.toggle("solved", game.isSolved);
  byId("undo").disabled = !game.past.length;
  byId("redo").disabled = !game.future.length;
  byId("restart").disabled = !game.isBegun;
  byId("hint").disabled = game.isSolved || !game.data.solution;
  byId("warning").textContent = game.warning ?? "";
  host.onChange?.(game);
  const clash = game.remark ?? game.review.clashes[0];
  if (game.isSolved) showSolved();
  else if (clash) say("clash", { text: clash.text() });
  else showStanding();
  game.remark = undefined;
  viewport.unframe();
  if (game.isSolved) viewport.showWhole();
}

// After input that may have made no move, such as choosing a cell or a tool.
function showChoice() {
  const { game, scene, toolbar } = play;
  const isQuiet = !byId("message").className;
  const lacksTools = !byId("tools").offsetParent; // as on a small screen, under a hint's reasons
  if (game.remark || scene.showsRemark || isQuiet || lacksTools) return showState();
  scene.showMarks();
  return toolbar.show();
}

function showStanding() {
  const { game, viewport } = play;
  const partly = isByTouch()
    ? tr("Only part of the board is in view. Two fingers move it.")
    : tr("Only part of the board is in view. The wheel moves it.");
  const sums = setting("sums") && game.board.sumsAtCursor?.(game);
  const text = sums || (viewport.isWhole ? game.puzzle.brief : partly);
  if (byId("message").className || byId("message").textContent !== text) say("", { text });
}

function showSolved() {
  const { puzzle } = play.game;
  const { title } = puzzle;
  const { buttons, ...words } = play.host.onward(puzzle);
  const text = title ? tr("Solved: {title}", { title }) : tr("Solved");
  say("solved", { text, ...words }, ...buttons);
}

function askToRestart() {
  showState();
  say(
    "hint",
    { text: tr("Clear the board? Undo can bring your marks back.") },
    button(tr("Clear it"), () => play.game.restart()),
    button(tr("Keep it"), showState),
  );
}

const ACTIONS = {
  undo: () => play.game.undo(),
  redo: () => play.game.redo(),
  restart: askToRestart,
  // Only its own button makes a hint's mark, and a double click is one request.
  hint: ({ detail }) => detail > 1 || play.hinting.advance({ mayMark: false }),
  "show-help": () => byId("help").showModal(),
  print: () => {
    byId("help").close();
    print();
  },
  sums: () => {
    toggleSetting("sums");
    showChoice();
  },
  "zoom-in": () => play.viewport.zoom(1.4),
  "zoom-out": () => play.viewport.zoom(1 / 1.4),
  whole: () => play.viewport.showWhole(),
  move: () => (byId("move").ariaPressed = String(byId("move").ariaPressed !== "true")),
};
for (const [id, action] of Object.entries(ACTIONS))
  byId(id).addEventListener("click", (event) => play && action(event));

// After a click, Space is for the board again. A button that was reached by Tab keeps the focus,
// or hands it to the one that takes its place.
byId("play").addEventListener("click", ({ detail, target }) => {
  if (!target.closest("button") || byId("help").open) return;
  if (detail) byId("board").focus({ preventScroll: true });
  else if (!target.isConnected) {
    const buttons = [...byId("message").querySelectorAll("div button")];
    (
      buttons.find((each) => each.textContent === target.textContent) ??
      buttons[0] ??
      byId("board")
    ).focus();
  }
});
for (const type of ["storage", "focus", "pageshow", "pointerdown", "keydown"])
  addEventListener(type, () => play?.game.follow(), true);
new ResizeObserver(() => play?.viewport.resize()).observe(byId("board"));
listenToPointer(byId("board"), () => play, showChoice);
listenToKeys(byId("board"), () => play, {
  onHint: () => play.hinting.advance({ mayMark: true }),
  onEscape: () => {
    play.game.selection.clear();
    showState();
  },
  onKey: showChoice,
});
