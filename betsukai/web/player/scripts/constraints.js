// The kinds of rule. No genre is named here: a puzzle brings its rules as data.
//
// Each takes a rule and a position, and gives a list of moves. A move has `keeps`, pairs of a slot
// and the options that it may still take, as bits; with none, the rule is broken. It may have
// `facts`, which gives more fields for its sentence, and `reads`, where it looked at less than all.

import { connected, islands } from "./areas.js";
import { automaton, matching, placement } from "./choices.js";
import { line } from "./blocks.js";
import { count, different, oneWay, single, table, unlike } from "./counts.js";
import { fleet } from "./fleet.js";
import { loop } from "./loop.js";
import { linear, relation } from "./relations.js";
import { apart } from "./spacing.js";
import { arithmetic, sum } from "./sums.js";
import { tetromino, twins } from "./tetrominoes.js";

export const KINDS = {
  table,
  "one way": oneWay,
  count,
  different,
  single,
  unlike,
  sum,
  arithmetic,
  apart,
  line,
  loop,
  connected,
  islands,
  automaton,
  placement,
  matching,
  relation,
  linear,
  fleet,
  tetromino,
  twins,
};
