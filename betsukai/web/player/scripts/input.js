// Mouse, touch and keys, as calls to the board that is in play and to its viewport.

import { byId } from "./dom.js";
import { CROSS } from "./entries.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8 };

// `current` gives the `game`, `scene` and `viewport`, or null in the list.
export function listenToPointer(element, current) {
  const pixels = new Map(); // by pointer that is down
  let gesture; // draws all of a drag so far, given where it has got to

  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const showLength = (length, [x, y] = []) => {
    Object.assign(byId("length"), { hidden: !length, textContent: length });
    byId("length").style.translate = `${x}px ${Math.max(y - 64, 0)}px`;
  };
  const draw = (pixel) => {
    const { game, viewport } = current();
    game.abandon();
    showLength(gesture(viewport.cellsAt(pixel)), pixel);
  };
  const end = (keeps) => {
    if (gesture) current()?.game[keeps ? "commit" : "abandon"]();
    gesture = undefined;
    showLength();
    current()?.scene.showMarks();
  };

  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("pointerdown", (event) => {
    if (!current()) return;
    const { game, scene, viewport } = current();
    end(false); // a second finger means a pinch
    if (event.isPrimary) pixels.clear();
    pixels.set(event.pointerId, pixelOf(event));
    element.setPointerCapture(event.pointerId);
    element.classList.toggle("by-touch", event.pointerType === "touch" && !game.board.needsCursor);
    const point = viewport.pointAt(pixelOf(event));
    const pans = pixels.size > 1 || event.button === 1 || byId("move").ariaPressed === "true";
    if (!point || pans || game.isSolved) return;
    gesture = game.board.press(game, point, event.button === 2 ? CROSS : game.tool);
    if (gesture) draw(pixelOf(event));
    scene.showMarks();
  });
  element.addEventListener("pointermove", (event) => {
    if (!pixels.has(event.pointerId) || !current()) return;
    const before = spread(pixels);
    pixels.set(event.pointerId, pixelOf(event));
    const { scene, viewport } = current();
    if (gesture) {
      draw(pixelOf(event));
      return scene.showMarks();
    }
    const { centre, width } = spread(pixels);
    viewport.pan(centre.map((value, axis) => value - before.centre[axis]));
    if (width && before.width) viewport.zoom(width / before.width, centre);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    element.addEventListener(type, (event) => {
      pixels.delete(event.pointerId);
      end(type === "pointerup");
    });
  }
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const by = [event.deltaX, event.deltaY].map((delta) => -delta * (event.deltaMode ? 16 : 1));
      if (event.ctrlKey) current()?.viewport.zoom(Math.exp(by[1] / 300), pixelOf(event));
      else current()?.viewport.pan(event.shiftKey && !by[0] ? by.reverse() : by);
    },
    { passive: false },
  );
}

function spread(pixels) {
  const [first, second = first] = pixels.values();
  return {
    centre: first.map((value, axis) => (value + second[axis]) / 2),
    width: Math.hypot(first[0] - second[0], first[1] - second[1]),
  };
}

export function listenToKeys(element, current, { onHint, onEscape, onKey }) {
  document.addEventListener("keydown", (event) => {
    const key = event.key.toUpperCase();
    const pressesAButton = [" ", "ENTER"].includes(key) && event.target.matches("a, button");
    if (!current() || event.altKey || pressesAButton || byId("help").open) return;
    const { game, scene, viewport } = current();
    if (event.ctrlKey || event.metaKey) {
      if (key === "Y" || (key === "Z" && event.shiftKey)) game.redo();
      else if (key === "Z") game.undo();
      else return;
    } else if (key === "?") {
      if (!event.repeat) onHint();
    } else if (key === "ESCAPE") onEscape();
    else if (ZOOMS[key]) viewport.zoom(ZOOMS[key]);
    else {
      const pressed = { key, step: ARROWS[event.key], shiftKey: event.shiftKey };
      if (game.isSolved || !game.board.key(game, pressed)) return;
      element.classList.remove("by-touch");
      element.focus();
      game.commit();
      scene.showMarks();
      viewport.reveal([game.board.cursorArea()]);
      onKey();
    }
    event.preventDefault();
  });
}
