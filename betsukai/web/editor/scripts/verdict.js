// What has been found, in words.

import { byId } from "../player/dom.js";
import { capitalised, listed } from "../player/words.js";

const counted = (count, noun) => `${count || "no"} ${noun}${count === 1 ? "" : "s"}`;

const PROOFS = { "cp-sat": "CP-SAT", deduction: "deduction", search: "exhaustive search" };
const MOST_NAMED = 5;

export const asSentence = (text) => `${capitalised(text.trim()).replace(/\.$/, "")}.`;

function ofUnique({ grade, proof, spare, isComplete }) {
  const keepsLevel = Object.values(spare ?? {});
  const free = keepsLevel.filter(Boolean).length;
  const harder = keepsLevel.length - free;
  const least = isComplete ? "" : "at least ";
  return [
    grade ? `Unique: ${grade.difficulty}` : "Unique",
    `Proved by ${PROOFS[proof]}. ${grade ? `Score ${grade.score}.` : "The time ran out for a grade."}`,
    grade?.techniques.length && `Techniques: ${grade.techniques.join(", ")}.`,
    free && `● ${asSentence(`${least}${counted(free, "clue")} could each go at this level`)}`,
    harder &&
      `○ ${asSentence(`${least}${counted(harder, "clue")} could each go, and make it harder`)}`,
    isComplete && !keepsLevel.length && "No clue can go.",
  ];
}

function linesFor(found) {
  const { unfinished, error, verdict, forced, open, noun, cause, isComplete } = found;
  if (unfinished) return ["Not a puzzle yet", asSentence(unfinished)];
  if (verdict === "unique") return ofUnique(found);
  if (verdict === "multiple" && open) {
    const count = `${isComplete ? "" : "at least "}${counted(open.length, noun)}`;
    const shown = `Each shows ${isComplete ? "all" : "some of"} the digits that it has in a solution.`;
    return [
      "Several solutions",
      `The clues leave ${count} open, in amber.`,
      found.candidates && shown,
    ];
  }
  if (verdict === "multiple") return ["Several solutions", "Finding where they differ…"];
  if (verdict === "none") {
    const waiting = open ? "The time ran out before the cause was found." : "Finding the cause…";
    return ["No solution", cause ? asSentence(cause) : waiting];
  }
  if (verdict) return ["Undecided", "The time limit passed. --time-limit raises it."];
  if (error) return ["Not checked", asSentence(error)];
  const left = forced?.replace(/[^?]/g, "").length;
  return [
    "Checking…",
    forced && `Simple deduction leaves ${counted(left, "place")} open.`,
    found.isSlow && "The first check of a genre is slow, as its solver is compiled.",
  ];
}

export function showVerdict(found) {
  const [heading, ...lines] = linesFor(found);
  if (found.brokenByAnswer) lines.push(`Your answer does not fit: ${found.brokenByAnswer}.`);
  byId("verdict").className = found.verdict ?? (found.unfinished ? "unfinished" : "pending");
  byId("verdict").firstChild.textContent = heading;
  byId("verdict").lastChild.textContent = lines.filter(Boolean).join("\n");
}

// What the setter has made is named first, so that no change to it hides among "more".
export function repairInWords({ changes, difficulty }, isPicture) {
  const isAddition = ([, , before]) => isPicture || before === ".";
  const isCage = ([, , before]) => before.startsWith("cage");
  const rank = (change) => (isCage(change) ? 0 : isAddition(change) ? 2 : 1);
  const sorted = changes.toSorted((one, other) => rank(one) - rank(other));
  const words = sorted.slice(0, MOST_NAMED).map(([y, x, before, after]) => {
    const at = `r${y + 1}c${x + 1}`;
    const where = (token) =>
      /r\d+c\d|^[a-z]+-[a-z]/.test(token)
        ? token
        : `${token.replace(/^cage (.*)/, "the $1 cage")} at ${at}`;
    if (isPicture) return `${after === "." ? "clear" : "paint"} ${at}`;
    if (before === ".") return `add ${where(after)}`;
    if (after === ".") return `drop ${where(before)}`;
    return `change ${where(before)} to ${after.replace("cage ", "")}`;
  });
  const rest = sorted.slice(MOST_NAMED);
  const kinds = ["change or drop # more cage", "change or drop # more clue", "add # more clue"];
  kinds.forEach((text, kind) => {
    const { length } = rest.filter((change) => rank(change) === kind);
    const said = isPicture ? "change # more cell" : text;
    if (length) words.push(said.replace("#", length) + (length > 1 ? "s" : ""));
  });
  return `${capitalised(listed(words))}${difficulty ? ` (${difficulty})` : ""}`;
}
