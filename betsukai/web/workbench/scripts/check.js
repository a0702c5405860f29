// Check: the verdict on each puzzle that is pasted or dropped.

import { byId, html } from "../player/dom.js";
import { Refusal, ask } from "../scripts/server.js";
import { Part, pictureOf, showRefusal, upload } from "./fields.js";
import { COMPILING, Task, counted, tab } from "./tasks.js";

const PAGE = 200; // rows, before Show more
const SLOW = 5000; // in milliseconds
const VERDICTS = {
  unique: "One solution",
  multiple: "Several solutions",
  none: "No solution",
  undecided: "Undecided in the time",
  invalid: "Can't be read",
};
const FILES = {
  name: "files",
  kind: "files",
  label: "Or files",
  takesSeveral: true,
  invitation: "Drop files here, or click to choose",
};

export class Check {
  #task = new Task("check");
  #rows = [];
  #only; // the verdict that is shown, if not all
  #most = PAGE;

  constructor(forms, edit) {
    Object.assign(this, { edit, room: byId("check-room") });
    this.files = new Part("check", [FILES], ["files"]);
    this.options = new Part("check", forms.checking, []);
    byId("check-files").replaceWith(this.files.element);
    byId("check-options").replaceWith(this.options.element);
    byId("to-check").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#check();
    });
    this.files.element.addEventListener("input", () => this.files.values.files && this.#check());
    byId("cancel-check").addEventListener("click", () => this.#task.cancel());
    byId("further").addEventListener("click", () => this.#list(this.#only, this.#most + PAGE));
    byId("tally").append(...Object.keys(VERDICTS).map((verdict) => this.#filterFor(verdict)));
  }

  take(files) {
    this.files.control("files").take(files);
  }

  #filterFor(verdict) {
    const button = html("button", { value: verdict, hidden: "" });
    button.addEventListener("click", () =>
      this.#list(this.#only === verdict ? undefined : verdict),
    );
    return button;
  }

  #setBusy(isBusy) {
    byId("start-check").hidden = isBusy;
    byId("checked").hidden = byId("cancel-check").hidden = !isBusy;
  }

  async #check() {
    const { value: text } = byId("pasted");
    const files = this.files.values.files ?? [];
    if (text.trim()) files.unshift(await upload(new File([text], "pasted")));
    showRefusal(this.room, files.length ? "" : "paste a puzzle, or drop a file");
    if (!files.length) return;
    const rows = (this.#rows = []);
    const say = (words) => (byId("check-state").textContent = words);
    let total = 0;
    this.#list();
    this.#setBusy(true);
    say("Reading…");
    const slow = setTimeout(() => rows === this.#rows && !rows.length && say(COMPILING), SLOW);
    try {
      await this.#task.run({ files, values: this.options.values }, (frame) => {
        if (frame.refusal) showRefusal(this.room, frame.refusal, frame.place);
        if (frame.notices) {
          ({ total } = frame);
          byId("notices").replaceChildren(...frame.notices.map((each) => html("li", {}, each)));
        }
        if (frame.verdict) this.#add(frame);
        Object.assign(byId("checked"), { max: total || 1, value: rows.length });
        say(`${rows.length} of ${total}…`);
      });
    } finally {
      clearTimeout(slow);
      if (rows === this.#rows) this.#setBusy(false);
    }
    const part = rows.length < total ? `${rows.length} of ` : "";
    if (rows === this.#rows) say(total ? `Checked ${part}${counted(total, "puzzle")}.` : "");
  }

  #add(row) {
    this.#rows.push(row);
    const button = byId("tally").querySelector(`[value=${row.verdict}]`);
    button.dataset.count = Number(button.dataset.count) + 1;
    button.textContent = `${VERDICTS[row.verdict]}: ${button.dataset.count}`;
    button.hidden = false;
    if (this.#only && row.verdict !== this.#only) return;
    if (byId("verdicts").children.length < this.#most) byId("verdicts").append(this.#itemOf(row));
    else byId("further").hidden = false;
  }

  #list(only, most = PAGE) {
    const rows = this.#rows.splice(0);
    [this.#only, this.#most] = [only, most];
    for (const button of byId("tally").children) {
      Object.assign(button, { hidden: true, ariaPressed: button.value === only });
      button.dataset.count = 0;
    }
    byId("verdicts").replaceChildren();
    byId("further").hidden = true;
    for (const row of rows) this.#add(row);
  }

  #itemOf({ number, where, heading, title, verdict, grade, why, picture }) {
    const button = html("button", {}, "Open in the editor");
    button.addEventListener("click", async () => {
      try {
        await this.edit((await ask("draft", { tab, number })).draft);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        showRefusal(this.room, error.message);
      }
    });
    const words = [
      html("b", {}, VERDICTS[verdict] + (grade ? `: ${grade.difficulty}` : "")),
      heading && html("span", {}, heading + (title ? `, “${title}”` : "")),
      why && html("span", {}, why),
      grade?.techniques.length && html("small", {}, `It needs: ${grade.techniques.join(", ")}.`),
      where && html("small", {}, where),
    ];
    return html(
      "li",
      { class: verdict },
      picture ? pictureOf(picture) : [],
      html("div", {}, words.filter(Boolean)),
      heading ? button : [],
    );
  }
}
