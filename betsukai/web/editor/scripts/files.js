// Starting, opening, saving and sharing.

import { byId, html } from "../player/dom.js";
import { Refusal, ask, inBase64 } from "./server.js";
import { asSentence } from "./verdict.js";

const MOST_BYTES = 1_400_000; // which in base64 is within the server's limit
const LINKS = {
  url: "its puzz.link URL",
  sudokupad: "its SudokuPad link",
  tatham: "its id for Tatham's games",
  txt: "its text",
};

export class Files {
  constructor(desk, { genres }, say) {
    Object.assign(this, { desk, genres, say });
    const optionsIn = (label) =>
      genres
        .filter(({ family }) => family === label)
        .sort((one, other) => one.name.localeCompare(other.name))
        .map(({ genre, name }) => html("option", { value: genre }, name));
    const families = [...new Set(genres.map(({ family }) => family))].sort();
    byId("genre").append(...families.map((label) => html("optgroup", { label }, optionsIn(label))));
    byId("genre").addEventListener("change", () => this.#showGenre());
    for (const dialog of document.querySelectorAll("dialog"))
      dialog.addEventListener("close", () => byId("board").focus());
  }

  #showGenre() {
    const { usual_size: side, rules } = this.genres.find(
      ({ genre }) => genre === byId("genre").value,
    );
    byId("size").value = `${side}x${side}`;
    byId("new-dialog").querySelector("p").textContent = rules;
  }

  async #agrees(id) {
    byId(id).returnValue = "";
    byId(id).showModal();
    await new Promise((closed) => byId(id).addEventListener("close", closed, { once: true }));
    return byId(id).returnValue === "yes";
  }

  async start() {
    byId("genre").value = this.desk.draft.genre;
    this.#showGenre();
    if (!(await this.#agrees("new-dialog"))) return;
    const [width, height = width] = byId("size").value.match(/\d+/g).map(Number);
    this.desk.begin((await ask("new", { genre: byId("genre").value, width, height })).draft);
    this.say("Undo brings back the last puzzle.");
  }

  async choose() {
    byId("file").value = "";
    byId("file").onchange = () => byId("open-dialog").close("yes");
    if (await this.#agrees("open-dialog"))
      await this.open(byId("file").files[0] ?? new File([byId("pasted").value], ""));
  }

  async open(file) {
    if (file.size > MOST_BYTES) throw new Refusal({ error: "that is too large to open here" });
    const content = await inBase64(file);
    const fields = { content, suffix: file.name.split(".").at(-1), genre: this.desk.draft.genre };
    const { draft, isAlone, notices } = await ask("open", fields);
    this.desk.begin(draft);
    const what = isAlone ? "it" : "the first of its puzzles";
    const said = [
      `Opened ${what}.`,
      ...notices.map(asSentence),
      "Undo brings back the last puzzle.",
    ];
    this.say(said.join(" "), notices.length ? "bad" : "");
  }

  // Where the sheet in hand would be saved, once that is known.
  async findTarget() {
    const { sheet } = this.desk;
    if (sheet === this.sheet) return;
    Object.assign(this, { sheet, target: null });
    const { target } = await ask("target", { sheet });
    if (sheet === this.sheet) this.target = target;
  }

  async save(insists = false) {
    try {
      await this.#store("save", { insists, seen: this.desk.seen[this.desk.sheet] });
    } catch (error) {
      if (!error.frame?.mayInsist) throw error;
      if (confirm(`${error.message}. Overwrite it?`)) await this.save(true);
    }
  }

  // A name that is refused stays in the dialog, with the reason under it.
  async saveAs() {
    const { credits, genre } = this.desk.draft;
    const reason = byId("save-dialog").querySelector("p");
    byId("name").value = `${credits.title?.replace(/[^\p{L}\p{N} -]/gu, "").trim() || genre}.txt`;
    reason.textContent = "";
    while (await this.#agrees("save-dialog")) {
      try {
        return await this.#store("save as", { name: byId("name").value });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        reason.textContent = asSentence(error.message);
      }
    }
  }

  async #store(task, fields) {
    const { sheet } = this.desk;
    const draft = structuredClone(this.desk.draft);
    const { target, seen } = await ask(task, { sheet, draft, ...fields });
    if (sheet === this.sheet) this.target = target;
    await this.desk.noteSaved(sheet, draft, seen);
    this.say(`Saved to ${target}.`);
  }

  async download() {
    const { draft } = this.desk;
    const format = byId("download").value;
    byId("download").value = "";
    const { text } = await ask("write", { draft, format });
    const href = URL.createObjectURL(new Blob([text]));
    html("a", { href, download: `${draft.credits.title || draft.genre}.${format}` }).click();
  }

  async copyLink() {
    const { text, format } = await ask("link", { draft: this.desk.draft });
    try {
      await navigator.clipboard.writeText(text);
      this.say(`Copied ${LINKS[format]}.`);
    } catch {
      prompt(`Copy ${LINKS[format]}:`, text);
    }
  }

  // The tab is opened at once, as a browser allows that only during the click.
  async play() {
    const tab = window.open();
    try {
      await ask("play", { draft: this.desk.draft });
      if (tab) tab.location = new URL("play#1", location);
    } catch (error) {
      tab?.close();
      throw error;
    }
  }
}
