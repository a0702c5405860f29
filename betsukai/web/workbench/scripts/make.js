// Make: a preview after each change, and then the work itself.

import { byId, html } from "../player/dom.js";
import { ask } from "../scripts/server.js";
import { asSentence } from "../scripts/verdict.js";
import { showRefusal } from "./fields.js";
import { Order } from "./order.js";
import { COMPILING, Task, counted } from "./tasks.js";

const PAUSE = 450; // in milliseconds, so that no preview is begun between two keys

const link = (href, text, attributes) => html("a", { class: "button", href, ...attributes }, text);

function workOf({ name, folder, files, more, archive }) {
  return html(
    "div",
    { class: "work" },
    html("b", {}, name),
    html(
      "div",
      {},
      files.map((file) => link(file.address, file.name, { target: "_blank" })),
      more ? `and ${counted(more, "more file")}` : [],
      link(archive, "Download all", { download: "" }),
    ),
    html("small", {}, `It is kept in ${folder}`),
  );
}

function figureOf({ image, page, text, name, isWide, isBare }) {
  const shown = image
    ? html("img", { src: image, alt: name })
    : page
      ? html("iframe", { src: page, title: name })
      : html("pre", {}, text);
  const kind = isWide || !image ? "wide" : isBare ? "bare" : "";
  return html("figure", { class: kind }, shown, html("figcaption", {}, name));
}

export class Make {
  #preview = new Task("preview");
  #making = new Task("make");
  #timer;
  isBusy = false;

  constructor(forms) {
    this.room = byId("make-room");
    this.order = new Order(forms, () => this.#changed());
    byId("order").addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.isBusy) this.#make();
    });
    // Enter ends a field, and only the button starts the work.
    byId("order").addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
    });
    byId("cancel").addEventListener("click", () => this.#making.cancel());
    this.#showPreview();
    this.#showEarlier();
  }

  take(files) {
    if (!this.isBusy) this.order.takePictures(files);
  }

  #changed() {
    byId("views").classList.add("stale");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#showPreview(), PAUSE);
  }

  #say(text) {
    byId("state").textContent = text;
  }

  #showFrame({ commands, texts, views, warnings, isCompiling }) {
    if (commands) {
      const files = Object.entries(texts).flatMap(([name, text]) => [
        html("small", {}, name),
        html("pre", {}, text),
      ]);
      byId("recipe").lastChild.replaceChildren(html("pre", {}, commands), ...files);
    }
    if (isCompiling) this.#say(COMPILING);
    if (!views) return;
    byId("views").replaceChildren(...views.map(figureOf));
    byId("views").classList.remove("stale");
    byId("warnings").replaceChildren(...warnings.map((text) => html("li", {}, asSentence(text))));
    showRefusal(this.room);
  }

  #refuse({ refusal, place }) {
    const field = showRefusal(this.room, refusal, place);
    byId("warnings").replaceChildren();
    this.#say(
      field.id === "go" ? "" : "One of the choices needs another look. It is marked in red.",
    );
    return field;
  }

  #showPreview() {
    this.#say("Drawing a preview…");
    byId("made").replaceChildren();
    return this.#preview.run(this.order.request, (frame) => {
      this.#showFrame(frame);
      if (frame.refusal) this.#refuse(frame);
      else if (frame.sample) this.#say(`A preview, with only ${counted(frame.sample, "puzzle")}.`);
      else if (frame.views) this.#say("A preview. Nothing is kept until you make it.");
    });
  }

  #setBusy(isBusy) {
    this.isBusy = byId("order").inert = byId("start").hidden = isBusy;
    byId("progress").hidden = byId("cancel").hidden = !isBusy;
    byId(isBusy ? "cancel" : "start").focus();
  }

  async #make() {
    clearTimeout(this.#timer);
    this.#preview.cancel();
    this.#setBusy(true);
    byId("made").replaceChildren();
    showRefusal(this.room);
    let refused;
    try {
      const hasEnded = await this.#making.run(this.order.request, (frame) => {
        this.#showFrame(frame);
        if (frame.total) this.#showProgress(frame);
        if (frame.refusal) refused = this.#refuse(frame);
        if (!frame.work) return;
        byId("made").replaceChildren(workOf(frame.work));
        this.#say("It is ready.");
        this.order.shuffle();
      });
      if (!hasEnded) this.#say("Cancelled.");
    } finally {
      this.#setBusy(false);
    }
    refused?.scrollIntoView({ block: "center" });
    await this.#showEarlier();
  }

  #showProgress({ made, total }) {
    Object.assign(byId("progress"), { max: total, value: made });
    if (made >= total) byId("progress").removeAttribute("value");
    this.#say(made < total ? `${made} of ${counted(total, "puzzle")}…` : "Laying it out…");
  }

  async #showEarlier() {
    const { works } = await ask("works");
    byId("earlier").hidden = !works.length;
    byId("earlier").lastChild.replaceChildren(...works.map(workOf));
  }
}
