// A rule's sentence, filled in as the solver's narrator does it.

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
export const counted = (count, one, several = `${one}s`) =>
  `${count || "no"} ${count === 1 ? one : several}`;

export function listed(words, last = "and") {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} ${last} ${words.at(-1)}` : words[0];
}

export function sentence(template, fields = {}) {
  const text = template.replace(/\{(\w+)\}/g, (_, name) => fields[name]);
  return `${/^r\d/.test(text) ? text : capitalised(text)}.`;
}

// Such as "r1c1 and r1c2 are 1 or 3". `subject` names some slots.
export function results(network, keeps, subject) {
  const groups = new Map();
  for (const [slot, keep] of keeps) {
    const key = String([keep, network.places[slot][0] === "cell"]);
    groups.set(key, [keep, [...(groups.get(key)?.[1] ?? []), slot]]);
  }
  return [...groups.values()]
    .sort(([first], [second]) => second - first)
    .map(([keep, slots]) => {
      const verb = keep < 0 ? "can't be" : slots.length > 1 ? "are" : "is";
      const values = network.valuesOf(keep < 0 ? ~keep : keep, slots.length > 1, slots[0]);
      return `${subject(slots)} ${verb} ${listed(values, "or")}`;
    })
    .join("; ");
}

// Such as "cells 1 to 4 and 7".
export function cellsNumbered(numbers) {
  const stretches = [];
  for (const number of numbers) {
    if (stretches.at(-1)?.at(-1) === number - 1) stretches.at(-1).push(number);
    else stretches.push([number]);
  }
  const words = stretches.flatMap((run) => (run.length < 3 ? run : `${run[0]} to ${run.at(-1)}`));
  return `cell${numbers.length > 1 ? "s" : ""} ${listed(words)}`;
}
