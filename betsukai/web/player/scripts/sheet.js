// What is printed: the heading, a clean grid or its answer, and the rules.

import { byId, html, svg } from "./dom.js";

const SHEET_RIM = 0.3; // in cells
const LARGEST_IN_PRINT = 16; // in millimetres

export function fillSheet({ puzzle, data }, scene, showsAnswer) {
  const [left, top] = data.margins.map((margin) => margin + SHEET_RIM);
  const [width, height] = [left + data.width, top + data.height].map(
    (length, axis) => length + data.beyond[axis] + SHEET_RIM,
  );
  const { art, marks } = scene.layers;
  const layers = [...scene.world.children].filter(
    (each) => each === art || (showsAnswer && each === marks),
  );
  const grid = svg(
    "svg",
    { viewBox: `${-left} ${-top} ${width} ${height}` },
    layers.map((each) => each.cloneNode(true)),
  );
  grid.style.maxWidth = `${LARGEST_IN_PRINT * width}mm`;
  const about = [byId("level"), byId("heading")].map((each) => each.textContent).filter(Boolean);
  byId("sheet").replaceChildren(
    html("h1", {}, document.title),
    html("h2", {}, about.join(" · ")),
    grid,
    html("p", {}, puzzle.rules.join(" ")),
    html("small", {}, puzzle.credit),
  );
}
