// Installing the site, and keeping days for when there is no network.

import { html } from "../../player/scripts/dom.js";
import { tr } from "../../player/scripts/language.js";
import { nextAfter, today } from "./calendar.js";

const DAYS_AHEAD = 14;
const IS_SERVED = location.protocol !== "file:";

let offer; // the browser's, to install the site

export const fileOf = (day) => `days/${day}.js`;

// The worker keeps what passes through it, but on a first visit it is not there yet.
export async function keepOffline(...days) {
  if (!IS_SERVED) return;
  try {
    (await navigator.serviceWorker.ready).active.postMessage(days.map(fileOf));
  } catch {
    // Without HTTPS, or in some frames, there is no worker. The site then needs the network.
  }
}

function keepComingDays() {
  const days = [];
  for (let day = nextAfter(today()); day && days.length < DAYS_AHEAD; day = nextAfter(day))
    days.push(day);
  keepOffline(...days);
}

export function installButton() {
  const element = html("button", { id: "install" }, tr("Install"));
  element.hidden = !offer;
  element.addEventListener("click", () => {
    offer.prompt();
    offer = undefined;
    element.hidden = true;
  });
  return element;
}

export async function prepareInstalling() {
  if (!IS_SERVED) return;
  // A page on a disk may not load one, and would log an error.
  document.head.append(html("link", { rel: "manifest", href: "manifest.webmanifest" }));
  addEventListener("beforeinstallprompt", (event) => {
    offer = event;
    document.getElementById("install")?.removeAttribute("hidden");
  });
  addEventListener("appinstalled", keepComingDays);
  if (navigator.standalone || matchMedia("(display-mode: standalone)").matches) keepComingDays();
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch {
    // As in `keepOffline`.
  }
}
