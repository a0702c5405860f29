// The time spent on the puzzle in play. It runs only while that can be seen.

import { html, icon } from "../../player/scripts/dom.js";
import { tr } from "../../player/scripts/language.js";
import { setting, toggleSetting } from "../../player/scripts/store.js";
import { record, resultOf } from "./diary.js";

const LONGEST_TICK = 3; // in seconds: any more, and the device was asleep

export function asTime(seconds) {
  const time = new Date(1000 * Math.floor(seconds)).toISOString().slice(11, 19);
  return time.replace(/^00:/, "").replace(/^0/, "");
}

export class Timer {
  element = html("button", { id: "timer" });
  #timed; // the day and the puzzle
  #since = 0;

  constructor(onToggle) {
    this.element.addEventListener("click", () => {
      toggleSetting("timer");
      this.#show();
      onToggle();
    });
    setInterval(() => document.hidden || this.tick(), 1000);
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.tick();
      else this.#since = performance.now();
    });
  }

  // With no puzzle, it stops.
  follow(day, puzzle) {
    this.tick();
    this.#timed = puzzle && [day, puzzle];
    this.element.hidden = !puzzle;
    this.#show();
  }

  tick() {
    const now = performance.now();
    const spent = Math.min((now - this.#since) / 1000, LONGEST_TICK);
    this.#since = now;
    if (!this.#timed || this.#isWaiting()) return;
    record(...this.#timed, ({ seconds }) => ({ seconds: Number((seconds + spent).toFixed(2)) }));
    this.#show();
  }

  // In another page's frame, the reader may be far from the puzzle until they first touch it.
  #isWaiting() {
    return window !== window.top && !document.hasFocus() && !resultOf(...this.#timed).begun;
  }

  #show() {
    if (!this.#timed) return;
    const isShown = setting("timer");
    this.element.replaceChildren(
      isShown ? asTime(resultOf(...this.#timed).seconds) : icon("clock"),
    );
    this.element.title = this.element.ariaLabel = isShown
      ? tr("Hide the timer")
      : tr("Show the timer");
  }
}
