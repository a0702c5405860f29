// The buttons of a board's tools.
//
// A tool has a `name`, or a `label` that is not shown, and may have an `icon`, an `outline` or a
// `colour`. It chooses a `mark`, enters a `digit`, or has an `act` of its own and perhaps an `isOn`.
// One that `repeats` counts each half of a double click, as for the 11 of a longer number.

import { byId, html, icon, path, svg, swatchOf } from "./dom.js";

const MOST_IN_A_ROW = 9;
const MOST_WITH_COLOURS = 7;

export class Toolbar {
  #lastUsed;

  constructor(game, onUse) {
    Object.assign(this, { game, onUse });
    const { tools } = game.board;
    this.buttons = new Map(tools.map((tool) => [tool, this.#buttonFor(tool)]));
    const inks = tools.filter(({ digit, colour }) => digit || colour);
    const others = tools.filter((tool) => !inks.includes(tool));
    const areApart = others.length && (inks[0]?.digit || tools.length > MOST_WITH_COLOURS);
    const groups = areApart ? [inks, others] : [tools];
    byId("tools").replaceChildren(...groups.map((group) => this.#rowsOf(group)));
  }

  show() {
    for (const [{ mark, isOn }, element] of this.buttons)
      if (mark || isOn) element.ariaPressed = String(isOn?.() ?? mark === this.game.tool);
  }

  #rowsOf(tools) {
    const buttons = tools.map((tool) => this.buttons.get(tool));
    const rows = html("div", { class: tools.length > 3 ? "crowded" : "" }, buttons);
    const columns = Math.ceil(tools.length / Math.ceil(tools.length / MOST_IN_A_ROW));
    rows.style.setProperty("--columns", columns);
    return rows;
  }

  #buttonFor(tool) {
    const name = tool.name ? html("span", {}, tool.name) : [];
    const element = html("button", { class: tool.digit ? "digit" : "" }, pictureOf(tool), name);
    if (tool.label) element.title = element.ariaLabel = tool.label;
    element.addEventListener("click", ({ detail }) => {
      const { game } = this;
      // The second half of a double click would take back what the first has done.
      const isDouble = detail > 1 && this.#lastUsed === tool && !tool.repeats;
      this.#lastUsed = tool;
      if (game.isSolved || isDouble) return;
      byId("move").ariaPressed = "false";
      game.board.useTool(game, tool);
      game.commit();
      this.onUse();
    });
    return element;
  }
}

function pictureOf({ colour, outline, icon: name }) {
  if (outline) return svg("svg", { viewBox: "0 0 24 24" }, path("solid", outline));
  if (colour) return swatchOf(colour);
  return name ? icon(name) : [];
}
