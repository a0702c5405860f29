// The panel that speaks to the player: a clash, a question, a hint and its chain.

import { byId, html } from "./dom.js";
import { hintFor } from "./hints.js";
import { tr } from "./language.js";

const DOUBLE_CLICK = 450; // in milliseconds

export function say(kind, text = "", ...buttons) {
  byId("message").className = kind;
  byId("message").replaceChildren(html("p", {}, text), html("div", {}, buttons));
}

// The second half of a double click must not press a button that the first has only just made.
export function button(name, action, { waits = true } = {}) {
  const element = html("button", waits ? { "aria-disabled": true } : {}, name);
  setTimeout(() => element.removeAttribute("aria-disabled"), DOUBLE_CLICK);
  element.addEventListener("click", ({ detail }) => {
    if (!detail || !element.hasAttribute("aria-disabled")) action();
  });
  return element;
}

export class Hinting {
  hint;

  constructor({ game, scene, viewport }, onClose) {
    Object.assign(this, { game, scene, viewport, onClose });
  }

  ask() {
    if (this.game.isSolved || !this.game.data.solution) return;
    this.hint ??= hintFor(this.game);
    const { text, changes, action, chain = [] } = this.hint;
    const why = chain.length ? [button(tr("Show why"), () => this.#showLink(0))] : [];
    say(
      "hint",
      text,
      button(action, () => this.take()),
      ...why,
      button(tr("Close"), this.onClose),
    );
    this.#draw({ ...this.hint, targets: [...changes.keys()] });
  }

  take() {
    const { changes, leadsOn } = this.hint;
    for (const [slot, entry] of changes) this.game.set(slot, entry);
    this.game.commit();
    if (leadsOn) this.ask();
  }

  clear() {
    this.hint = undefined;
    this.scene.showHint();
  }

  #showLink(index) {
    const { chain, faded } = this.hint;
    const go = (name, to) =>
      button(name, () => (chain[to] ? this.#showLink(to) : this.ask()), { waits: false });
    const place = tr("{number} of {count}.", { number: index + 1, count: chain.length });
    const onward = chain[index + 1] ? [go(tr("Next"), index + 1)] : [];
    say(
      "hint",
      `${place} ${chain[index].text}`,
      ...(index ? [go(tr("Previous"), index - 1)] : []),
      ...onward,
      go(tr("Back to the hint"), -1),
    );
    this.#draw({ ...chain[index], faded });
  }

  #draw(shown) {
    const { board } = this.game;
    const targets = shown.targets.map((slot) => board.places[slot]);
    this.scene.showHint(shown);
    this.viewport.resize();
    this.viewport.reveal(
      (targets.length ? targets : shown.reasons).flatMap((place) => board.areasOf(place)),
    );
  }
}
