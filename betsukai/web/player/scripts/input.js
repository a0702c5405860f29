// Mouse, touch and keys, as calls to the board that is in play and to its viewport.

import { byId } from "./dom.js";
import { CROSS } from "./entries.js";
import { distance, minus } from "./points.js";

export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8 };

const SLIP = 8; // in pixels: how far a tap may wander
const BRINK = 18; // in pixels: a drag that is this near the edge of the view scrolls it
const SCROLLING = 0.25; // in pixels a millisecond

export function pixelIn(element, { clientX, clientY }) {
  const { left, top } = element.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

// `current` gives the `game`, `scene` and `viewport`, or null in the list. `onEnd` follows a gesture.
export function listenToPointer(element, current, onEnd = () => {}) {
  const pixels = new Map(); // by pointer that is down
  let pressed; // where and how the one pointer went down, while that may make a gesture
  let gesture; // draws all of a drag so far, given where it has got to

  const showLength = (length, [x, y] = []) => {
    Object.assign(byId("length"), { hidden: !length, textContent: length });
    byId("length").style.translate = `${x}px ${Math.max(y - 64, 0)}px`;
  };
  const draw = (pixel) => {
    const { game, scene, viewport } = current();
    game.abandon();
    showLength(gesture(viewport.cellsAt(viewport.withinView(pixel))), pixel);
    scene.showMarks();
  };
  const begin = () => {
    const { game, scene } = current();
    const { point, pixel, mark, adds } = pressed;
    gesture = game.board.press(game, point, mark, adds);
    if (!gesture) {
      pressed = undefined;
      return scene.showMarks();
    }
    requestAnimationFrame((time) => scroll(pressed, time, time));
    return draw(pixel);
  };
  // Only the way that the drag has gone, so that one along an edge leaves the board still.
  const scroll = (drag, before, time) => {
    if (!gesture || drag !== pressed || !current()) return;
    const { viewport } = current();
    const [pixel] = pixels.values();
    const gone = minus(viewport.cellsAt(pixel), drag.point);
    const ways = pixel.map((at, n) => {
      if (gone[n] < -0.7 && at < viewport.edge[n] + BRINK) return 1;
      return gone[n] > 0.7 && at > viewport.size[n] - BRINK ? -1 : 0;
    });
    if (!viewport.isWhole && ways.some(Boolean)) {
      viewport.pan(ways.map((way) => way * SCROLLING * Math.min(time - before, 50)));
      draw(pixel);
    }
    requestAnimationFrame((next) => scroll(drag, time, next));
  };
  const end = (keeps) => {
    const hasEnded = gesture && current();
    if (hasEnded) current().game[keeps ? "commit" : "abandon"]();
    gesture = pressed = undefined;
    showLength();
    current()?.scene.showMarks();
    if (hasEnded) onEnd();
  };

  element.addEventListener("contextmenu", (event) => event.preventDefault());
  // Or Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  element.addEventListener("pointerdown", (event) => {
    if (!current()) return;
    const { game, viewport } = current();
    end(false); // a second finger means a pinch
    if (event.isPrimary) pixels.clear();
    const pixel = pixelIn(element, event);
    pixels.set(event.pointerId, pixel);
    element.setPointerCapture(event.pointerId);
    element.classList.toggle("by-touch", event.pointerType === "touch" && !game.board.needsCursor);
    const point = viewport.pointAt(pixel);
    const pans = pixels.size > 1 || event.button === 1 || byId("move").ariaPressed === "true";
    if (!point || pans || game.isSolved) return;
    const adds = event.shiftKey || event.ctrlKey || event.metaKey;
    pressed = { point, pixel, adds, mark: event.button === 2 ? CROSS : game.tool };
    // Choosing a cell can't be taken back, so it waits to see that this is no pan or pinch.
    if (!game.board.choosesCells) begin();
  });
  element.addEventListener("pointermove", (event) => {
    if (!pixels.has(event.pointerId) || !current()) return;
    const { game, viewport } = current();
    const pixel = pixelIn(element, event);
    if (pressed && !gesture) {
      if (distance(pixel, pressed.pixel) < SLIP) return;
      if (viewport.isWhole || pressed.adds || game.board.isSelecting) begin();
      else pressed = undefined;
    }
    const before = spread(pixels);
    pixels.set(event.pointerId, pixel);
    if (gesture) return draw(pixel);
    const { centre, width } = spread(pixels);
    viewport.pan(minus(centre, before.centre));
    if (width && before.width) viewport.zoom(width / before.width, centre);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    element.addEventListener(type, (event) => {
      if (type === "pointerup" && pressed && !gesture && current()) begin();
      pixels.delete(event.pointerId);
      end(type === "pointerup");
    });
  }
  element.addEventListener(
    "wheel",
    (event) => {
      // With nothing to move, the wheel is for the page that this one may be embedded in.
      if (!event.ctrlKey && current()?.viewport.isWhole) return;
      event.preventDefault();
      const by = [event.deltaX, event.deltaY].map((delta) => -delta * (event.deltaMode ? 16 : 1));
      if (event.ctrlKey) current()?.viewport.zoom(Math.exp(by[1] / 300), pixelIn(element, event));
      else current()?.viewport.pan(event.shiftKey && !by[0] ? by.reverse() : by);
    },
    { passive: false },
  );
}

function spread(pixels) {
  const [first, second = first] = pixels.values();
  return {
    centre: first.map((value, axis) => (value + second[axis]) / 2),
    width: distance(first, second),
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
      const { shiftKey, repeat } = event;
      const pressed = { key, step: ARROWS[event.key], shiftKey, repeat };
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
