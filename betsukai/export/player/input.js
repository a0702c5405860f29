// Mouse, touch and keys, as calls to the board that is in play.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SHARED_KEYS = "Ctrl+Z undoes, and ? gives a hint.";
// A quick drag is reported as a few far-apart points. It is followed in steps of this many cells.
const DRAG_STEP = 0.2;

function listenToPointer(element, currentGame) {
  let drag = null;
  const pointOf = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      element.getScreenCTM().inverse(),
    );
    return [x, y];
  };
  const abandon = () => {
    drag?.game.abandon();
    drag = null;
  };

  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("pointerdown", (event) => {
    const game = currentGame();
    abandon(); // a second finger means a pinch
    if (!event.isPrimary || event.button === 1 || game.isSolved) return;
    element.setPointerCapture(event.pointerId);
    element.classList.remove("by-keys");
    drag = { game, point: pointOf(event) };
    game.board.press(game, drag.point, event.button === 2 ? CROSS : game.tool);
    game.showFocus();
  });
  element.addEventListener("pointermove", (event) => {
    if (!drag) return;
    const { game, point: from } = drag;
    const to = (drag.point = pointOf(event));
    const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / DRAG_STEP);
    for (let step = 1; step <= steps; step += 1) {
      game.board.drag(
        game,
        from.map((start, axis) => start + ((to[axis] - start) * step) / steps),
      );
    }
    game.showFocus();
  });
  element.addEventListener("pointerup", () => {
    drag?.game.board.release(drag.game);
    drag?.game.commit();
    drag = null;
  });
  element.addEventListener("pointercancel", abandon);
}

function listenToKeys(currentGame, { onHint, onKey }) {
  document.addEventListener("keydown", (event) => {
    const game = currentGame();
    const key = event.key.toUpperCase();
    const pressesAButton =
      [" ", "ENTER"].includes(key) && event.target.matches("a, button, summary");
    if (!game || event.altKey || pressesAButton) return;
    if (event.ctrlKey || event.metaKey) {
      if (key === "Y" || (key === "Z" && event.shiftKey)) game.redo();
      else if (key === "Z") game.undo();
      else return;
    } else if (key === "?") {
      onHint();
    } else {
      const pressed = { key, step: ARROWS[event.key], shiftKey: event.shiftKey };
      if (game.isSolved || !game.board.key(game, pressed)) return;
      game.element.classList.add("by-keys");
      game.element.focus({ preventScroll: true });
      game.commit();
      onKey();
    }
    event.preventDefault();
  });
}
