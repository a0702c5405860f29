// Asking the server. A reply is a stream of frames, of which the last says that it is done.

const MOST_BYTES = 2_000_000; // which the server takes in one request

export class Refusal extends Error {
  constructor(frame) {
    super(frame.error);
    this.frame = frame;
  }
}

export class ServerGone extends Error {}

// The frames of one reply, in order, whether they come before they are awaited or after.
class Inbox {
  #frames = [];
  #wake;

  put(frame) {
    this.#frames.push(frame);
    this.#wake?.();
  }

  async take() {
    if (!this.#frames.length) await new Promise((wake) => (this.#wake = wake));
    return this.#frames.shift();
  }
}

class Line {
  #socket = new WebSocket(new URL("socket", location).href.replace("http", "ws"));
  #count = 0;
  inboxes = new Map();

  constructor() {
    this.#socket.onmessage = ({ data }) => {
      const { to, ...frame } = JSON.parse(data);
      this.inboxes.get(to)?.put(frame);
    };
    this.#socket.onopen = () => this.#socket.addEventListener("close", probe);
    this.#socket.onclose = () => this.inboxes.forEach((inbox) => inbox.put({ isGone: true }));
  }

  get isClosed() {
    return this.#socket.readyState > WebSocket.OPEN;
  }

  // Gives the id by which its inbox is found.
  send(request) {
    const id = ++this.#count;
    const text = JSON.stringify({ ...request, id });
    if (text.length > MOST_BYTES / 3 && new Blob([text]).size > MOST_BYTES) {
      throw new Refusal({ error: "that is too large to send" });
    }
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
    else this.#socket.addEventListener("open", () => this.#socket.send(text));
    this.inboxes.set(id, new Inbox());
    return id;
  }
}

let line; // a new one is opened if it drops, as when the machine sleeps

let onGone = () => {};

// So that a stopped server is known of at once, and not only at the next request.
export const whenGone = (action) => (onGone = action);
const probe = () => ask("ping").catch(() => onGone());

export async function* framesOf(task, fields = {}, signal = undefined) {
  if (!line || line.isClosed) line = new Line();
  const { inboxes } = line;
  const id = line.send({ ...fields, task, ticket: performance.timeOrigin + performance.now() });
  const inbox = inboxes.get(id);
  signal?.addEventListener("abort", () => inbox.put({}));
  try {
    for (let frame = await inbox.take(); !signal?.aborted; frame = await inbox.take()) {
      if (frame.isGone) throw new ServerGone();
      if (frame.error) throw new Refusal(frame);
      if (frame.done) return;
      yield frame;
    }
  } finally {
    inboxes.delete(id);
  }
}

export async function ask(task, fields, signal) {
  let all;
  for await (const frame of framesOf(task, fields, signal)) all = { ...all, ...frame };
  return all;
}

export async function inBase64(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
