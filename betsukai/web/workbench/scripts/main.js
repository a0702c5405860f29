// The workbench: its three rooms, and what is dropped on them.

import { byId, html } from "../player/dom.js";
import { Refusal, ServerGone, ask, whenGone } from "../scripts/server.js";
import { asSentence } from "../scripts/verdict.js";
import { Check } from "./check.js";
import { Make } from "./make.js";

const ROOMS = ["make", "check", "set"];
const GONE = "The workbench has stopped. Start it again; all that was made is in its folder.";

const complain = (text) => (byId("trouble").textContent = text);
whenGone(() => complain(GONE));
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) complain(asSentence(event.reason.message));
  else if (event.reason instanceof ServerGone) complain(GONE);
  else return;
  event.preventDefault();
});
addEventListener("input", () => byId("trouble").textContent === GONE || complain(""));

// The editor is in a frame, which is loaded when it is first wanted.
let editor;
function openEditor() {
  editor ??= new Promise((ready) => {
    const frame = html("iframe", { src: "editor.html", title: "The editor" });
    addEventListener("message", ({ source }) => source === frame.contentWindow && ready(source));
    byId("set-room").append(frame);
  });
  return editor;
}

async function edit(draft) {
  location.hash = "set";
  (await openEditor()).postMessage(draft, location.origin);
}

const current = () => ROOMS.find((name) => location.hash === `#${name}`) ?? ROOMS[0];

function showRoom() {
  for (const name of ROOMS) {
    byId(`${name}-room`).hidden = name !== current();
    document.querySelector(`[href="#${name}"]`).ariaCurrent = name === current() ? "page" : null;
  }
  if (current() === "set") openEditor();
}

const forms = await ask("forms");
const rooms = { make: new Make(forms), check: new Check(forms, edit) };
addEventListener("hashchange", showRoom);
addEventListener("beforeunload", (event) => rooms.make.isBusy && event.preventDefault());
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const files = [...event.dataTransfer.files];
  if (!files.length || event.target.matches("input[type=file]")) return;
  event.preventDefault();
  rooms[current()]?.take(files);
});
showRoom();
