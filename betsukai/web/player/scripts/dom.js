// Small helpers, and the elements that the page is built from.

export const range = (length) => Array.from({ length }, (_, index) => index);
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
export const byId = (id) => document.getElementById(id);
export const isByTouch = () => matchMedia("(pointer: coarse)").matches;

// Of two areas, each [x, y, width, height].
export const overlap = (area, other) =>
  [0, 1].every((n) => area[n] < other[n] + other[n + 2] && other[n] < area[n] + area[n + 2]);

export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function build(element, attributes, children) {
  for (const child of children.flat()) element.append(child);
  return assign(element, attributes);
}

export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const icon = (name) =>
  svg("svg", { "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));
export const layer = (kind, ...children) => svg("g", { class: kind }, ...children);
export const path = (kind, d) => svg("path", { class: kind, d });
export const rectangle = (kind, [x, y, width, height], rx = 0) =>
  svg("rect", { class: kind, x, y, width, height, rx });

// One shape of them all, so that it is no darker where they overlap.
export function rectangles(kind, areas, rx) {
  const parts = areas.map((area) => rectangle("", area, rx));
  return layer(kind, parts);
}

export function swatchOf(colour) {
  const swatch = html("i", { class: "swatch" });
  swatch.style.background = colour;
  return swatch;
}

// Text is laid out large and scaled down, since browsers round or refuse a tiny font.
export function numeral(kind, [x, y], text, scale = 1) {
  const transform = `translate(${x} ${y}) scale(${scale / 100})`;
  return svg("text", { class: `numeral ${kind}`, transform, dy: "0.36em" }, text);
}

export function cross([x, y], arm) {
  const side = 2 * arm;
  return path("cross", `M${x - arm} ${y - arm}l${side} ${side}m0 ${-side}l${-side} ${side}`);
}
