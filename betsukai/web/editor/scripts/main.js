// The editor: its modes and controls, and the check that follows each change.

import { byId, html, swatchOf } from "../player/dom.js";
import { ARROWS, listenToPointer, pixelIn } from "../player/input.js";
import { distance } from "../player/points.js";
import { AnswerMode, PictureMode, ShowMode } from "./answer.js";
import { ClueMode } from "./clues.js";
import { Desk } from "./desk.js";
import { Files } from "./files.js";
import { CageMode, RegionMode, fillTargets } from "./groups.js";
import { Repairs, Stepper } from "./helpers.js";
import { LockMode } from "./mode.js";
import { GridRuleMode, RuleMode } from "./rules.js";
import { Refusal, ServerGone, ask, framesOf, whenGone } from "./server.js";
import { asSentence, showVerdict } from "./verdict.js";
import { View } from "./view.js";

const SLOW = 2000; // in milliseconds
const HEELS = 30; // in milliseconds
const SLIP = 4; // in pixels, beyond which a click is a drag
const NEARLY_DONE = 0.3; // the share of places that may be open, for repairs to come unasked
const STEPPING = "Close Steps, or press Escape, to change the puzzle.";
const GONE = "The server has stopped. The same command brings back your work up to then.";

const start = await ask("start");
const desk = new Desk(start.desk, () => guarded(check));
const view = new View(desk, () => repairs.clear());
const repairs = new Repairs(desk, view, redraw);
const stepper = new Stepper(desk, view, redraw);
const files = new Files(desk, start, say);
let [modes, mode, checking, pressed] = [[]];

function say(text, kind = "") {
  Object.assign(byId("notice"), { textContent: text, className: kind });
}

async function guarded(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof ServerGone)) throw error;
    say(error instanceof Refusal ? asSentence(error.message) : GONE, "bad");
  }
  showHeader();
}

// Deductions mostly come hard on a change's heels, and a picture painted before them would hold
// them up. So the old board and its verdict stay that long, and then they go together.
async function check(isNew = true) {
  checking?.abort();
  const { signal } = (checking = new AbortController());
  const frames = framesOf("change", { draft: desk.draft }, signal);
  const found = (view.found = {});
  let arriving = frames.next();
  const finding = files.findTarget().catch(() => {});
  const after = (delay, action) => setTimeout(() => signal.aborted || action(), delay);
  const heels = after(HEELS, () => showFound(Object.assign(found, { isLate: true })));
  after(SLOW, () => showVerdict(Object.assign(found, { isSlow: true })));
  byId("editor").ariaBusy = true;
  repairs.clear();
  stepper.clear();
  try {
    for (let next = await arriving; !next.done; next = await arriving) {
      arriving = frames.next();
      Object.assign(found, next.value);
      if (next.value.board && fillTargets(desk, found.offers)) return desk.amend();
      if (next.value.board && !found.isLate) continue;
      clearTimeout(heels);
      showFound(found);
      // Only now, as the deductions must not wait for it, and a draft with no board is not kept.
      if (isNew && ("forced" in next.value || "unfinished" in next.value)) desk.keep();
    }
    await finding;
  } catch (error) {
    showFound(Object.assign(found, { error: error.message || GONE }));
    if (!found.board && error instanceof Refusal) desk.retract();
    throw error;
  }
  if (signal.aborted) return;
  const isNear = found.open?.length <= NEARLY_DONE * view.data.places.length;
  if (isNear && view.inputs.isRepairable) await repairs.offer(false);
}

function showFound(found) {
  const isDeduced = "forced" in found || "unfinished" in found;
  if (found.board && view.data !== found.board) takeBoard(found);
  byId("board").classList.toggle("stale", !isDeduced);
  showVerdict(found);
  showHeader();
  if (found.board || mode?.showsAnswer) show();
  byId("editor").ariaBusy = !isDeduced && !found.error;
}

function takeBoard(frame) {
  const genre = view.shape?.split(",")[0];
  view.take(frame);
  showDetails();
  for (const option of byId("download").options)
    option.hidden = Boolean(option.value) && !frame.formats.includes(option.value);
  if (genre === desk.draft.genre) return;
  const { cells, isPicture, rules } = view.inputs;
  const { region, cage } = desk.draft.groups;
  const kinds = [
    isPicture && PictureMode,
    cage && CageMode,
    rules && RuleMode,
    rules && GridRuleMode,
    cells.length && ClueMode,
    region && RegionMode,
    !isPicture && AnswerMode,
    cells.length && ShowMode,
    view.inputs.isRepairable && LockMode,
  ];
  modes = kinds.filter(Boolean).map((Kind) => new Kind(desk, view));
  [mode] = modes;
}

function redraw() {
  // Until its board arrives, a new draft may have another size than the one on show.
  const { genre, width, height } = desk.draft;
  if (view.shape === String([genre, width, height])) view.draw(mode);
}

function showHeader() {
  const { credits, genre } = desk.draft;
  const name = files.target?.split(/[\\/]/).at(-1);
  byId("save").textContent = name ? `Save to ${name}` : "Save";
  byId("save").classList.toggle("unsaved", !desk.isSaved);
  byId("undo").disabled = !desk.at;
  byId("redo").disabled = desk.at === desk.texts.length - 1;
  document.title = `${desk.isSaved ? "" : "• "}${credits.title || name || genre} · Betsukai`;
}

// A control that is as it should be stays, so that a click or the focus on it is not lost.
function fill(id, elements) {
  const markup = elements.map((element) => element.outerHTML).join("");
  if (byId(id).innerHTML !== markup) byId(id).replaceChildren(...elements);
}

function showMode() {
  fill(
    "modes",
    modes.map((each) => html("button", { "aria-pressed": each === mode }, each.name)),
  );
  fill("keys", mode.buttons.map(buttonFor));
  byId("controls").textContent = mode.help;
  byId("repair").hidden = byId("level").hidden = !view.inputs.isRepairable;
  byId("trim").hidden = !view.inputs.cells.length;
}

function buttonFor({ name, mark, colour, pick, isDisabled, isOn = mark && mark === mode.tool }) {
  if (pick)
    return html(
      "label",
      { class: "picker" },
      name,
      html("input", { type: "color", value: "#cc3333" }),
    );
  const state = isOn === undefined ? {} : { "aria-pressed": Boolean(isOn) };
  const button = html("button", state, colour ? swatchOf(colour) : [], name);
  return Object.assign(button, { disabled: Boolean(isDisabled) });
}

function showDetails() {
  const { width, height, settings, credits } = desk.draft;
  byId("width").value = width;
  Object.assign(byId("height"), { value: height, disabled: Boolean(view.inputs.isSquare) });
  const field = (part) => (name) =>
    html("label", {}, html("b", {}, name), html("input", { name, "data-part": part }));
  fill("settings", [
    ...Object.keys(settings).map(field("settings")),
    ...["title", "author", "licence"].map(field("credits")),
  ]);
  for (const input of byId("settings").querySelectorAll("input"))
    if (input !== document.activeElement)
      input.value = { ...settings, ...credits }[input.name] ?? "";
}

function show() {
  showMode();
  redraw();
}

// A change is drawn by its check.
function edited() {
  const { at } = desk;
  desk.commit();
  if (at === desk.at) show();
}

async function resize() {
  const width = Number(byId("width").value);
  const height = view.inputs.isSquare ? width : Number(byId("height").value);
  desk.commit((await ask("resize", { draft: desk.draft, width, height })).draft);
}

// Gives whether the key meant anything.
function type(key) {
  mode.remark = "";
  const isUsed = mode.key(key);
  if (isUsed) say(mode.remark, "bad");
  return isUsed;
}

function closeSteps() {
  say("");
  stepper.clear();
  redraw();
}

const ACTIONS = {
  new: () => files.start(),
  open: () => files.choose(),
  save: () => files.save(),
  "save-as": () => files.saveAs(),
  link: () => files.copyLink(),
  try: () => files.play(),
  undo: () => desk.travel(-1),
  redo: () => desk.travel(1),
  repair: () => repairs.offer(false),
  trim: () => repairs.offer(true),
  steps: () => stepper.open(),
  earlier: () => stepper.go(-1),
  later: () => stepper.go(1),
  "close-steps": closeSteps,
  resize,
};
for (const [id, action] of Object.entries(ACTIONS))
  byId(id).addEventListener("click", () => {
    say("");
    guarded(action);
  });

function listen(id, kind, action) {
  byId(id).addEventListener(kind, ({ target }) => {
    const index = [...byId(id).children].findIndex((child) => child.contains(target));
    if (kind === "change") say("");
    guarded(() => action(index, target));
  });
}

listen("modes", "click", (index) => {
  mode = modes[index] ?? mode;
  stepper.clear();
  edited();
});
listen("keys", "click", (index) => {
  const { key, act, pick } = mode.buttons[index] ?? {};
  if (stepper.isOpen) return say(STEPPING);
  if (key) type({ key });
  act?.();
  if (!pick) edited();
});
listen("keys", "change", (index, input) => {
  mode.buttons[index].pick(input.value);
  edited();
});
listen("settings", "change", (_, { dataset, name, value }) => {
  if (value.trim() || dataset.part === "settings") desk.draft[dataset.part][name] = value.trim();
  else delete desk.draft.credits[name];
  edited();
});
listen("symmetry", "change", () => {
  desk.symmetry = byId("symmetry").value;
  desk.keep();
  redraw();
  byId("board").focus();
  return repairs.renew();
});
listen("level", "change", () => repairs.renew());
listen("download", "change", () => files.download());

// After a click on a button, keys are for the board again.
byId("editor").addEventListener("click", ({ detail, target }) => {
  const isBusy = document.querySelector("dialog[open]");
  if (detail && target.closest("button") && !isBusy) byId("board").focus();
});

// To the player's own handling of the pointer, the desk is a game and the mode its board.
const game = {
  board: {
    needsCursor: true,
    press(_, point, mark) {
      stepper.clear();
      say("");
      return mode.press(point, mark);
    },
  },
  get tool() {
    return mode.tool;
  },
  commit: () => desk.commit(),
  abandon: () => desk.abandon(),
};
listenToPointer(
  byId("board"),
  () => mode && { game, scene: { showMarks: redraw }, viewport: view.viewport },
);
// Pinned clues are redrawn as they are pressed, so they get no click event.
byId("board").addEventListener("pointerdown", (event) => (pressed = event));
byId("board").addEventListener("pointerup", (event) => {
  const pixel = pixelIn(byId("board"), event);
  if (!pressed || distance(pixel, pixelIn(byId("board"), pressed)) > SLIP) return;
  if (!mode?.pressMargin || view.viewport.pointAt(pixel)) return;
  const point = view.viewport.cellsAt(pixel);
  mode.pressMargin(
    point.map((value, axis) => (pixel[axis] < view.viewport.edge[axis] ? -1 : value)),
  );
  edited();
});

document.addEventListener("keydown", (event) => {
  const { key, target, shiftKey, ctrlKey, metaKey, altKey } = event;
  const command = (ctrlKey || metaKey) && !altKey && key.toUpperCase();
  const step = ARROWS[key];
  if (!mode || target.closest("dialog")) return;
  if (command === "S") {
    target.blur?.(); // so that what is being typed in a field is saved too
    guarded(ACTIONS.save);
  } else if (target.matches("input, select")) {
    if (key === "Enter" && target.type === "number") byId("resize").click();
    return;
  } else if (command === "Z" || command === "Y") {
    say("");
    desk.travel(command === "Y" || shiftKey ? 1 : -1);
  } else if (command || (target.matches("button") && [" ", "Enter"].includes(key))) return;
  else if (stepper.isOpen && step) stepper.go(step[0] + step[1]);
  else if (key === "Escape") closeSteps();
  else if (stepper.isOpen) return /^(.|Backspace|Delete)$/.test(key) && say(STEPPING);
  else if (type({ key, step, shiftKey })) {
    view.hasChosen = false;
    edited();
    if (step && !view.viewport.isWhole) view.viewport.reveal([mode.cursorArea()]);
  } else return;
  event.preventDefault();
});
document.addEventListener("paste", ({ target, clipboardData }) => {
  const file = clipboardData.files[0] ?? new File([clipboardData.getData("text")], "");
  if (!target.closest("input, textarea") && file.size) guarded(() => files.open(file));
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer.files[0]) guarded(() => files.open(event.dataTransfer.files[0]));
});
new ResizeObserver(() => view.viewport?.resize()).observe(byId("board"));

whenGone(() => say(GONE, "bad"));
// The workbench, in whose frame this may be, hands over a puzzle that it has checked.
addEventListener("message", ({ origin, data }) => {
  if (origin !== location.origin) return;
  desk.begin(data);
  say("Undo brings back the last puzzle.");
  byId("board").focus();
});
if (parent !== window) parent.postMessage("ready", location.origin);

byId("symmetry").value = desk.symmetry;
const RECOVERIES = {
  changed: "The file has changed since you last worked on it here. Undo shows that work.",
  kept: desk.isSaved ? "" : "Your unsaved work is back.",
};
say(
  [RECOVERIES[desk.recovery], ...start.notices.map(asSentence)].filter(Boolean).join(" "),
  start.notices.length ? "bad" : "",
);
byId("board").focus();
guarded(() => check(false));
