// A part of a form, drawn from its fields as `fields.py` declares them.

import { html } from "../player/dom.js";
import { Refusal, ask, inBase64 } from "../scripts/server.js";
import { asSentence } from "../scripts/verdict.js";

const PART_BYTES = 1_200_000; // which in base64 is within the server's limit
const SHORT = 20; // the letters that a field shows

export const pictureOf = (svg) =>
  html("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(svg)}` });

// Gives the key by which the server knows it.
export async function upload(file) {
  let key;
  for (let start = 0; !key || start < file.size; start += PART_BYTES) {
    const content = await inBase64(file.slice(start, start + PART_BYTES)).catch(() => {
      throw new Refusal({ error: `${file.name} can't be read; drop a folder's files themselves` });
    });
    ({ key } = await ask("upload", { name: file.name, content, key }));
  }
  return key;
}

// Beside its field, or else under the room's button. With no text, all of the room's go.
export function showRefusal(room, text = "", place = "") {
  for (const each of room.querySelectorAll(".refusal")) each.textContent = "";
  for (const each of room.querySelectorAll("[aria-invalid]")) each.ariaInvalid = null;
  if (!text) return undefined;
  const places = [...room.querySelectorAll("[data-place]")];
  const at = (name) => places.find((each) => each.dataset.place === name && !each.hidden);
  const field = at(place) ?? at("");
  field.querySelector(":scope > .refusal").textContent = asSentence(text);
  field.closest("details")?.setAttribute("open", "");
  const input = field.matches(".field") && field.querySelector("input, select, textarea");
  if (input) input.ariaInvalid = true;
  return field;
}

export const tile = (type, attributes, ...children) =>
  html("label", { class: "tile" }, html("input", { type, ...attributes }), ...children);

// Each gives its `element`, and a way to `read` its value.
const CONTROLS = {
  text({ usual, suggestions }, id) {
    const input = html("input", { id, placeholder: usual.length > SHORT ? "automatic" : usual });
    if (!suggestions) return { element: input, read: () => input.value };
    input.setAttribute("list", `${id}.list`);
    const options = suggestions.map((value) => html("option", { value }));
    const element = html("div", {}, input, html("datalist", { id: `${id}.list` }, options));
    return { element, read: () => input.value };
  },

  prose(_, id) {
    const element = html("textarea", { id, rows: 3 });
    return { element, read: () => element.value };
  },

  choice({ choices, usual, nameOf = (choice) => choice }, id) {
    const option = (value, text) => html("option", { value }, nameOf(text));
    const others = choices.filter((choice) => choice !== usual).map((each) => option(each, each));
    const element = html("select", { id }, option("", usual || "automatic"), others);
    return { element, read: () => element.value };
  },

  switch({ isOn }, id) {
    const element = Object.assign(html("input", { id, type: "checkbox" }), { checked: isOn });
    return { element, read: () => (element.checked === isOn ? "" : element.checked) };
  },

  colour({ choices }, id) {
    const { element: typed, read } = CONTROLS.text({ usual: choices[0], suggestions: choices }, id);
    const picker = html("input", { type: "color", "aria-label": "Any colour", value: "#14284b" });
    picker.addEventListener("input", () => (typed.firstChild.value = picker.value));
    typed.addEventListener("input", () => /^#[\da-f]{6}$/i.test(read()) && (picker.value = read()));
    return { element: html("div", { class: "beside" }, typed, picker), read };
  },

  levels({ choices, chosen }) {
    const tiles = choices.map((value) => tile("checkbox", { value }, value));
    const boxes = tiles.map((each) => each.firstChild);
    for (const box of boxes) box.checked = chosen.includes(box.value);
    const read = () => String(boxes.filter((box) => box.checked).map((box) => box.value));
    return { element: html("div", { class: "beside" }, tiles), read };
  },

  files({ takesSeveral, invitation = "Drop a file here, or click to choose" }, id) {
    const input = Object.assign(html("input", { id, type: "file" }), { multiple: takesSeveral });
    const dropped = html("div", { class: "dropped" });
    const element = html("div", {}, html("div", { class: "drop" }, input, invitation), dropped);
    const changed = () => element.dispatchEvent(new Event("input", { bubbles: true }));
    async function take(files) {
      for (const file of takesSeveral ? files : files.slice(0, 1)) {
        const attributes = { type: "button", value: await upload(file), title: "Take it away" };
        const button = html("button", attributes, `${file.name} ×`);
        button.addEventListener("click", () => changed(button.remove()));
        dropped.replaceChildren(...(takesSeveral ? dropped.children : []), button);
      }
      changed();
    }
    input.addEventListener("input", (event) => {
      event.stopPropagation();
      take([...input.files]);
      input.value = "";
    });
    return { element, take, read: () => [...dropped.children].map((button) => button.value) };
  },
};

export class Part {
  #controls = new Map();

  // The `main` fields come first, in that order. The others are a click away.
  constructor(name, fields, main, more = "More options") {
    const drawn = new Map(fields.map((field) => [field.name, this.#draw(name, field)]));
    const grid = (names) =>
      html(
        "div",
        { class: "fields" },
        names.map((each) => drawn.get(each)),
      );
    const others = [...drawn.keys()].filter((each) => !main.includes(each));
    this.element = html(
      "div",
      { class: "part" },
      main.length ? grid(main) : [],
      others.length ? html("details", {}, html("summary", {}, more), grid(others)) : [],
    );
  }

  #draw(part, field) {
    const id = `${part}.${field.name}`;
    const control = CONTROLS[field.kind](field, id);
    const label = html("label", { for: id }, field.label);
    if (field.kind === "switch") label.prepend(control.element);
    const box = html(
      "div",
      { class: `field ${field.kind}`, "data-place": id },
      label,
      field.kind === "switch" ? [] : control.element,
      html("p", { class: "refusal", role: "alert" }),
      field.about ? html("small", {}, field.about) : [],
    );
    this.#controls.set(field.name, { ...control, box, field });
    return box;
  }

  control(name) {
    return this.#controls.get(name);
  }

  input(name) {
    return this.control(name).box.querySelector("input, select, textarea");
  }

  showOnly(isShown) {
    for (const { box, field } of this.#controls.values()) box.hidden = !isShown(field);
  }

  // Of those that are shown and filled in.
  get values() {
    const shown = [...this.#controls].filter(([, { box }]) => !box.hidden);
    const pairs = shown.map(([name, { read }]) => [name, read()]);
    return Object.fromEntries(pairs.filter(([, value]) => value.length !== 0));
  }
}
