// The easiest useful move from a player's own position.
//
// Useful means ink: a line, a digit, a star or paint. The rules run on a copy of the position until
// one inks. If that needs crosses or candidates which the player lacks, the first of those is the
// move. Where the rules stall, the stored solve takes one step.

import { Position } from "./network.js";

const MOST_TO_COMPARE = 12;

const slotsOf = ({ reads, keeps }) => [...reads, ...keeps.map(([slot]) => slot)];

export class Search {
  #trail = []; // the moves that were made on the copy

  // `groundsOf` gives the slots that a stored step speaks of.
  constructor(screen, givens, steps, groundsOf) {
    Object.assign(this, { screen, steps, groundsOf });
    this.stored = { position: Position.of(screen.network, givens), next: 0 };
  }

  // Undefined if nothing is known to follow.
  nextMove() {
    const position = this.screen.copy();
    const { rules, watchers } = position.network;
    const stale = new Set(rules);
    for (;;) {
      const moves = this.#easiestMoves(position, stale);
      if (!moves.length) moves.push(...this.#storedMove(position));
      if (!moves.length) return undefined;
      const goals = moves.filter((move) => inksOf(move, position).length);
      if (goals.length) return this.#towardsOneOf(goals, position);
      for (const move of moves) {
        this.#trail.push(move);
        for (const [slot, keep] of move.keeps) {
          position.narrow(slot, keep);
          for (const rule of watchers[slot]) stale.add(rule);
        }
      }
      // Moves that each leave several options may together leave only ink. A rule must say so.
      for (const [slot] of moves.flatMap((move) => move.keeps))
        if (position.placed[slot] && this.screen.inks(slot, position.placed[slot]))
          return this.#towardsInk(slot, moves);
    }
  }

  #easiestMoves(position, stale) {
    const tiers = new Set([...stale].map((rule) => rule.tier));
    for (const tier of [...tiers].sort()) {
      const rules = position.network.rules.filter(
        (rule) => rule.tier === tier && stale.delete(rule),
      );
      const moves = rules.flatMap((rule) => position.movesOf(rule));
      if (moves.length) return moves;
    }
    return [];
  }

  // The first step that is still needed. All before it holds, so its grounds are known.
  #storedMove(position) {
    const { stored } = this;
    for (; stored.next < this.steps.length; stored.next += 1) {
      const step = this.steps[stored.next];
      const keeps = position.news(step.keeps);
      if (keeps.length)
        return [{ step, keeps, reads: this.groundsOf(step), before: stored.position.copy() }];
      for (const [slot, keep] of step.keeps) stored.position.narrow(slot, keep);
    }
    return [];
  }

  #towardsOneOf(goals, position) {
    const inks = (move, at) => inksOf(move, at).length;
    const isDirect = (goal) => Boolean(restated(goal, this.screen, inks));
    const gain = (goal) => inks(goal, position);
    const ranked = goals.sort((first, second) => gain(second) - gain(first));
    const shortlist = [ranked.find(isDirect) ?? ranked.slice(0, MOST_TO_COMPARE)].flat();
    const needs = shortlist.map((goal) => this.#needs(goal, inks, this.#trail).length);
    return this.#towards(shortlist[needs.indexOf(Math.min(...needs))], inks, this.#trail);
  }

  #towardsInk(slot, moves) {
    const move = moves.find(({ keeps }) => keeps.some(([other]) => other === slot));
    return this.#firstFor([slot], move);
  }

  // The move as the screen has it, or else the first that it needs.
  #towards(move, serves, earlier) {
    const [first] = this.#needs(move, serves, earlier);
    if (!first) return restated(move, this.screen, serves);
    return this.#firstFor(slotsOf(move), first);
  }

  #firstFor(slots, move) {
    const wanted = new Set(slots);
    const helps = ({ keeps }) => keeps.some(([slot]) => wanted.has(slot));
    const earlier = this.#trail.slice(0, this.#trail.indexOf(move));
    return { wanted, ...this.#towards(move, helps, earlier) };
  }

  // The earlier moves without any one of which this one would not serve.
  #needs(move, serves, earlier) {
    const slots = new Set(slotsOf(move));
    let needed = earlier.filter(({ keeps }) => keeps.some(([slot]) => slots.has(slot)));
    for (const spare of [...needed].reverse()) {
      const others = needed.filter((other) => other !== spare);
      const position = this.screen.copy();
      for (const [slot, keep] of others.flatMap(({ keeps }) => keeps)) position.narrow(slot, keep);
      if (restated(move, position, serves)) needed = others;
    }
    return needed;
  }
}

export function inksOf({ keeps }, position) {
  return keeps.filter(([slot, keep]) => position.inks(slot, keep));
}

// The same rule or step at another position, if it can be made there and `serves`.
function restated(move, position, serves) {
  const { rule, step, reads, before } = move;
  if (rule) return position.movesOf(rule).find((found) => serves(found, position));
  const isGrounded = reads.every((slot) => !(position.options[slot] & ~before.options[slot]));
  const found = { ...move, keeps: position.news(step.keeps) };
  return isGrounded && serves(found, position) ? found : undefined;
}
