// The form of Make, and the order that it holds. `recipes.py` says what an order has.

import { byId, html } from "../player/dom.js";
import { Part, pictureOf, tile } from "./fields.js";

const FIRST_GENRE = "sudoku";
const FIRST_LEVELS = ["easy"]; // which every size has

export class Order {
  #looks = new Map(); // by purpose
  #genres = new Map(); // those that have been chosen, whether they still are or not
  #chosen = new Set();

  constructor(forms, onChange) {
    this.forms = forms;
    const own = forms.puzzles.filter(({ name }) => forms.shared.includes(name));
    const levels = { kind: "levels", choices: forms.levels, chosen: FIRST_LEVELS };
    const changes = {
      difficulty: { ...levels, about: "with none ticked, a mix from easy to expert" },
      number: { about: "of puzzles in all" },
      seed: { about: "the same seed gives the same puzzles" },
    };
    const fields = own.map((field) => ({ ...field, ...changes[field.name] }));
    this.shared = new Part("shared", fields, ["number", "difficulty"], "The same puzzles again");
    byId("shared").replaceWith(this.shared.element);
    byId("purposes").append(
      ...forms.purposes.map(({ purpose, name, about }) =>
        tile(
          "radio",
          { name: "purpose", value: purpose },
          html("b", {}, name),
          html("small", {}, about),
        ),
      ),
    );
    byId("gallery").append(
      ...forms.genres.map(({ genre, name, picture, rules }) =>
        tile("checkbox", { value: genre, title: rules }, pictureOf(picture), name),
      ),
    );
    byId("purposes").querySelector("input").checked = true;
    this.#choose(FIRST_GENRE, true);
    this.shuffle();
    this.#show();
    byId("order").addEventListener("input", ({ target }) => {
      if (byId("gallery").contains(target)) this.#choose(target.value, target.checked);
      this.#show();
      onChange();
    });
  }

  get purpose() {
    const { value } = byId("purposes").querySelector(":checked");
    return this.forms.purposes.find(({ purpose }) => purpose === value);
  }

  get request() {
    const { purpose } = this.purpose;
    const genres = [...this.#chosen].map((genre) => [genre, this.#genres.get(genre).values]);
    const shared = { seed: this.shared.input("seed").placeholder, ...this.shared.values };
    const { values } = this.#looks.get(purpose);
    return { purpose, values, shared, genres: Object.fromEntries(genres) };
  }

  // So that what is made next has other puzzles, unless a seed is typed.
  shuffle() {
    this.shared.input("seed").placeholder = crypto.getRandomValues(new Uint32Array(1))[0] % 1e9;
  }

  // Files that are dropped anywhere are pictures, for the genre that takes them.
  takePictures(files) {
    const { genre } = this.forms.genres.find(({ main }) => main.includes("images"));
    this.#choose(genre, true);
    return this.#genres.get(genre).control("images").take(files);
  }

  #choose(genre, isChosen) {
    if (!this.#genres.has(genre)) this.#genres.set(genre, this.#partFor(genre));
    const { element } = this.#genres.get(genre);
    byId("gallery").querySelector(`[value="${genre}"]`).checked = isChosen;
    if (isChosen && !this.#chosen.has(genre)) byId("chosen").append(element);
    if (!isChosen) element.remove();
    this.#chosen[isChosen ? "add" : "delete"](genre);
  }

  #partFor(name) {
    const { forms } = this;
    const genre = forms.genres.find((each) => each.genre === name);
    const changes = {
      size: { about: genre.sides },
      theme: { suggestions: forms.themes, about: "" },
      images: { invitation: "Drop your own pictures here, or click to choose", about: "" },
    };
    const own = forms.puzzles.filter((field) => !forms.shared.includes(field.name));
    const fields = own.map((field) => ({ ...field, ...changes[field.name] }));
    const part = new Part(name, fields, genre.main, `More for ${genre.name}`);
    part.element.prepend(html("h3", {}, genre.name, html("small", {}, genre.rules)));
    for (const [field, value] of Object.entries(genre.values)) part.input(field).value = value;
    return part;
  }

  #show() {
    const { purpose, fields, main, format, number } = this.purpose;
    if (!this.#looks.has(purpose)) {
      const names = {
        format: (each) => `${each}: ${this.forms.formats[each]}`,
        language: (code) => new Intl.DisplayNames([code], { type: "language" }).of(code),
      };
      const named = fields.map((field) => ({ ...field, nameOf: names[field.name] }));
      this.#looks.set(purpose, new Part(purpose, named, main));
    }
    const looks = this.#looks.get(purpose);
    if (!looks.element.isConnected) byId("looks").replaceChildren(looks.element);
    const chosen = looks.control("format")?.read() || format;
    looks.showOnly(({ formats }) => !formats.length || formats.includes(chosen));
    this.shared.input("number").placeholder = number ?? "";
    this.shared.showOnly(({ name }) => name !== "number" || number);
    for (const { genre, size } of this.forms.genres.filter((each) =>
      this.#chosen.has(each.genre),
    )) {
      const part = this.#genres.get(genre);
      const { images } = part.values;
      part.showOnly(({ name }) => name !== "theme" || !images);
      part.input("size").placeholder = images ? "to suit the picture" : size;
    }
  }
}
