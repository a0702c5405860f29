// A solve in words, and the button that shares it. Nothing in it comes from the grid or its picture.

import { byId, html, isByTouch } from "../../player/scripts/dom.js";
import { book, tr } from "../../player/scripts/language.js";
import { button } from "../../player/scripts/message.js";
import { setting } from "../../player/scripts/store.js";
import { dateInWords } from "./calendar.js";
import { resultOf, streaks } from "./diary.js";
import { asTime } from "./timer.js";

// A visitor who hides the timer is not told the time.
export function resultInWords(day, puzzle) {
  const [{ seconds, hints }, { current }] = [resultOf(day, puzzle), streaks()];
  const parts = [
    setting("timer") && seconds >= 1 && tr("Time: {time}", { time: asTime(seconds) }),
    hints ? tr("Hints: {count}", { count: hints }) : tr("No hints"),
    current && tr("Streak: {count}", { count: current }),
  ];
  return parts.filter(Boolean).join(" · ");
}

export function shareButton(day, puzzle) {
  const text = [
    `${book.title} · ${dateInWords(day, { dateStyle: "medium" })}`,
    `✅ ${puzzle.heading} · ${puzzle.level}`,
    resultInWords(day, puzzle),
    book.url || (location.protocol === "file:" ? "" : new URL(".", location.href)),
  ]
    .filter(Boolean)
    .join("\n");
  const element = button(tr("Share"), () => share(text, element));
  element.id = "share";
  return element;
}

// A browser may refuse either way, as it does in a frame or without HTTPS.
async function share(text, element) {
  try {
    if (isByTouch()) return await navigator.share({ text });
  } catch (error) {
    if (error.name === "AbortError") return undefined;
  }
  try {
    await navigator.clipboard.writeText(text);
    element.textContent = tr("Copied");
  } catch {
    const box = html("textarea", { readonly: "", rows: 4, "aria-label": tr("Share") }, text);
    byId("message").querySelector("small").replaceChildren(tr("Copy this to share it:"), box);
    box.focus();
    box.select();
  }
  return undefined;
}
