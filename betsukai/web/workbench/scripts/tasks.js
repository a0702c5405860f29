// A long task of the server's, of which one of each kind runs at a time.

import { Refusal, ask, framesOf } from "../scripts/server.js";

export const tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const COMPILING = "The first use of a kind of puzzle is slow, as its solver is compiled.";

export class Task {
  #running;

  constructor(name) {
    this.name = name;
  }

  // Gives whether it came to its end. The server's `refusal` is a frame like any other.
  async run(fields, onFrame) {
    this.#running?.abort();
    const { signal } = (this.#running = new AbortController());
    try {
      for await (const frame of framesOf(this.name, { ...fields, tab }, signal)) onFrame(frame);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      onFrame({ refusal: error.message });
    }
    return !signal.aborted;
  }

  cancel() {
    this.#running?.abort();
    return ask("cancel", { what: this.name, tab });
  }
}
