/** How many settings and cases a round of a tuning gets. */

import type { Search, Trial } from "./search.ts";

export interface RoundSize {
  /** For each class of input. */
  settings: number;
  cases: number;
  /** The number of settings if none has stood out yet. Null if the budget has no room for so many. */
  scouts: number | null;
  isFinal: boolean;
}

const FINAL_SHARE = 0.07;
const LEAST_SEEDS = 2;
export const LEAST_ROUND = 5;
const ROUNDS = 12;
const MAX_ROUNDS = 60;
/** Each setting is a stored run, so there are never more than this. */
const MAX_SETTINGS = 400;
/** A setting that needs a build runs for this many times as long as that, so builds take about a sixth of the time. */
const RUNS_PER_BUILD = 5;

/** Many settings on few seeds each say more about a surface than a few on many, up to a number that grows with the parameters. */
function settingsFor({ space, classes, buildCost = 0 }: Search, budget: number): number {
  // However much builds cost, a search needs some settings for each parameter.
  const affordable = Math.max(
    budget / (RUNS_PER_BUILD * buildCost),
    (12 + 6 * space.length) * classes.length,
  );
  const useful = Math.min(affordable, (50 + 12 * space.length) * Math.sqrt(classes.length));
  const fewestSeeds = Math.min(...classes.map(({ length }) => length));
  return Math.min(MAX_SETTINGS, Math.max(Math.min(useful, budget / 3), budget / fewestSeeds));
}

export function sizeOfRound(
  search: Search,
  trials: readonly Trial[],
  budget: number,
  spent: number,
): RoundSize {
  const classes = search.classes.length;
  const left = budget - spent;
  const exploring =
    left - Math.max(FINAL_SHARE * budget, Math.min(budget / 5, 3 * LEAST_SEEDS * classes));
  const total = settingsFor(search, budget);
  const seeds = Math.max(LEAST_SEEDS, Math.round(((1 - FINAL_SHARE) * budget) / total));
  const wanted =
    trials.length === 0
      ? Math.min(2 * search.space.length + 6, total / 3)
      : Math.max(total / ROUNDS, search.jobs / seeds);
  const settings = Math.max(
    2,
    Math.min(
      Math.max(LEAST_ROUND, Math.round(wanted / classes)),
      Math.floor(exploring / seeds / classes),
    ),
  );
  const isOver =
    exploring < 3 * seeds * classes ||
    trials.length >= MAX_SETTINGS ||
    (trials.at(-1)?.round ?? 0) >= MAX_ROUNDS;
  const isFinal = trials.length > 0 && isOver;
  const mayScout = trials.length < 1.5 * total && spent < budget / 2;
  return {
    settings,
    cases: Math.floor((isFinal ? left : Math.min(left, settings * seeds * classes)) / classes),
    scouts: mayScout
      ? settings *
        Math.min(3, Math.floor(seeds / Math.max(4, RUNS_PER_BUILD * (search.buildCost ?? 0))) || 1)
      : null,
    isFinal,
  };
}
