// What the boards share on which a cell is chosen, and then a digit is written in it.

import { Board } from "./board.js";
import { PENCIL, edited, partsOf } from "./entries.js";
import { tr } from "./language.js";
import { cellOf } from "./points.js";

export const markAt = ({ entries }, slot) => partsOf(entries[slot]).mark;

export class WritingBoard extends Board {
  leastCell = 30;
  needsCursor = true;
  choosesCells = true;
  cursor = cellOf(this.places[Math.max(0, this.data.givens.indexOf("?"))]);
  tools = [
    { digit: "", name: tr("Erase"), icon: "erase" },
    { mark: PENCIL, name: tr("Pencil"), icon: "pencil" },
  ];

  togglePencil(game) {
    game.tool = game.tool === PENCIL ? undefined : PENCIL;
  }

  // Digits go first, and the notes under them the next time.
  erase(game, slots) {
    const hasDigits = slots.some((slot) => !game.givens?.[slot] && markAt(game, slot));
    for (const slot of slots)
      game.set(slot, hasDigits ? edited(game.entries[slot], { mark: "" }) : "");
  }
}
