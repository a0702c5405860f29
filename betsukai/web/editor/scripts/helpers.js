// Work that the setter asks for: repairs to click, and the solve a step at a time.

import { byId, html } from "../player/dom.js";
import { placeOf } from "./desk.js";
import { Refusal, ask, framesOf } from "./server.js";
import { asSentence, repairInWords } from "./verdict.js";

export class Repairs {
  #asking;
  #trims; // whether those on offer do; undefined if none are

  constructor(desk, view, redraw) {
    Object.assign(this, { desk, view, redraw });
  }

  clear() {
    this.#asking?.abort();
    this.#trims = undefined;
    this.view.preview = [];
    byId("repairs").replaceChildren();
  }

  // For wishes that have changed.
  async renew() {
    if (this.#trims !== undefined) await this.offer(this.#trims);
  }

  async offer(trim) {
    this.clear();
    this.#trims = trim;
    const { draft, symmetry, locked } = this.desk;
    const { signal } = (this.#asking = new AbortController());
    const keep = [...locked]
      .map((key) => placeOf(key).slice(1))
      .filter(([y, x]) => y < draft.height && x < draft.width);
    const fields = { draft, symmetry, keep, trim, difficulty: byId("level").value || null };
    const state = html("p", {}, trim ? "Trimming…" : "Looking for repairs…");
    byId("repairs").append(state);
    let outcome = "";
    try {
      for await (const repair of framesOf("repair", fields, signal)) {
        if (repair.changes.length) state.before(this.#buttonFor(repair));
        else outcome = trim ? "No clue can go." : "No change is needed.";
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      outcome = asSentence(error.message);
    }
    state.textContent = outcome;
  }

  #buttonFor(repair) {
    const { desk, view } = this;
    const part = view.inputs.isPicture ? "answer" : "clues";
    const [before, after] = [desk.draft[part], repair.draft[part]];
    const keys = Object.keys({ ...before, ...after }).filter((key) => before[key] !== after[key]);
    const button = html("button", {}, repairInWords(repair, view.inputs.isPicture));
    const shown = { pointerenter: keys, focus: keys, pointerleave: [], blur: [] };
    for (const [type, places] of Object.entries(shown))
      button.addEventListener(type, () => {
        view.preview = places.map(placeOf);
        this.redraw();
      });
    button.addEventListener("click", () => desk.commit(repair.draft));
    return button;
  }
}

export class Stepper {
  #asking;
  #steps;

  constructor(desk, view, redraw) {
    Object.assign(this, { desk, view, redraw });
    byId("step").addEventListener("input", () => this.go(0));
  }

  get isOpen() {
    return Boolean(this.#steps);
  }

  clear() {
    this.#asking?.abort();
    this.#steps = this.view.shownStep = undefined;
    byId("stepper").hidden = true;
  }

  async open() {
    this.clear();
    const { signal } = (this.#asking = new AbortController());
    const reply = await ask("steps", { draft: this.desk.draft }, signal);
    if (signal.aborted) return;
    if (!reply.steps.length) throw new Refusal({ error: "no step follows from these clues" });
    this.#steps = reply.steps;
    Object.assign(byId("step"), { max: reply.steps.length - 1, value: 0 });
    byId("stepper").hidden = false;
    this.go(0);
  }

  go(by) {
    const { places } = this.view.data;
    const slots = new Map(places.map((place, slot) => [String(place), slot]));
    byId("step").value = Number(byId("step").value) + by;
    const at = Number(byId("step").value);
    const { text, rule, fixes, rests_on: reasons } = this.#steps[at];
    const entries = places.map(() => "");
    for (const fix of this.#steps.slice(0, at + 1).flatMap((step) => step.fixes))
      if (fix.is !== undefined) entries[slots.get(String(fix.at))] = fix.is;
    const targets = [...new Set(fixes.map((fix) => slots.get(String(fix.at))))];
    this.view.shownStep = { entries, reasons, targets };
    byId("stepper").lastElementChild.textContent =
      `${at + 1} of ${this.#steps.length}, ${rule}. ${text}`;
    this.redraw();
  }
}
