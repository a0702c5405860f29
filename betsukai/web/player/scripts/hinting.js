// A hint on the screen, in stages: where to look, then why, then the mark.

import { byId, icon, overlap } from "./dom.js";
import { hintFor } from "./hints.js";
import { tr } from "./language.js";
import { aboutCell, button, say } from "./message.js";
import { cellsNamedIn } from "./words.js";

export class Hinting {
  #hint;
  #isExplained = false;

  constructor({ host, game, scene, viewport }, onClose) {
    Object.assign(this, { host, game, scene, viewport, onClose });
  }

  advance({ mayMark }) {
    if (this.game.isSolved || !this.game.data.solution) return;
    if (!this.#hint) {
      this.host.onHint?.();
      this.#begin();
    } else if (!this.#isExplained) this.#explain();
    else if (mayMark) this.#take();
  }

  clear() {
    this.#hint = undefined;
    this.#isExplained = false;
    this.scene.showHint();
    byId("play").classList.remove("explaining");
  }

  // A player who is being led through eliminations has asked for their reasons already.
  #begin(isLedOn = false) {
    this.#hint = (this.game.board.hintFor ?? hintFor)(this.game);
    if (this.#hint.isMistake || (isLedOn && this.#hint.leadsOn)) this.#explain();
    else this.#point();
  }

  // The place to mark is given away only where the grounds would not lead the eye to it.
  #point() {
    const { board } = this.game;
    const { name, reasons = [], targets } = this.#hint;
    const places = targets.map((slot) => board.places[slot]);
    const grounds = board.areasOfAll(reasons);
    const isNear = board
      .areasOfAll(places)
      .some((area) => grounds.some((own) => overlap(area, own)));
    this.#show(
      { heading: name, text: tr("Look at what is highlighted.") },
      { reasons: isNear ? reasons : [...places, ...reasons], targets: [], isNumbered: false },
      button(tr("Why?"), () => this.#explain()),
    );
  }

  #explain() {
    const { name, text, action, chain = [] } = this.#hint;
    this.#isExplained = true;
    byId("play").classList.add("explaining");
    this.#show(
      { heading: name, text },
      this.#hint,
      button(action, () => this.#take()),
      ...(chain.length ? [button(tr("Step by step"), () => this.#showLink(0))] : []),
    );
  }

  #take() {
    const { changes, leadsOn } = this.#hint;
    for (const [slot, entry] of changes) this.game.set(slot, entry);
    this.game.commit();
    if (leadsOn && !this.game.isSolved) this.#begin(true);
  }

  // After the last link comes the hint again, which draws the conclusion.
  #showLink(index) {
    const { chain, faded } = this.#hint;
    const go = (name, to) =>
      button(name, () => (chain[to] ? this.#showLink(to) : this.#explain()), { waits: false });
    const heading = tr("{number} of {count}.", { number: index + 1, count: chain.length });
    this.#show(
      { heading, text: chain[index].text },
      { ...chain[index], faded },
      go(tr("Previous"), index - 1),
      go(chain[index + 1] ? tr("Next") : tr("Back to the hint"), index + 1),
    );
  }

  #show(words, shown, ...buttons) {
    const named = cellsNamedIn(words.text);
    const note = named.length ? aboutCell(...named[0].map((count) => count + 1)) : "";
    const close = button(icon("cross"), this.onClose, { waits: false });
    close.title = close.ariaLabel = tr("Close");
    close.className = "close";
    say(this.#isExplained ? "hint" : "hint pointing", { ...words, note }, ...buttons, close);
    this.scene.showHint(shown);
    const places = [
      ...shown.targets.map((slot) => this.game.board.places[slot]),
      ...named.map((cell) => ["cell", ...cell]),
      ...(shown.reasons ?? []),
    ];
    this.viewport.frame(this.game.board.areasOfAll(places), this.#isExplained);
  }
}
