/** Decides what a tuning runs next. It depends on the results alone, so one that was killed goes on as it would have. */

import type { Params } from "../../contracts/index.ts";
import { createRandom } from "../../solvers/search/random.ts";
import { formatParams } from "../model/solver-spec.ts";
import { groupBy, sum } from "../statistics/scores.ts";
import { Beliefs } from "./beliefs.ts";
import { MOST_LOG_ODDS, pairsAround, spreadInPairs } from "./choose-settings.ts";
import { observe } from "./observations.ts";
import { isLevel, leadsIn, near } from "./scouting.ts";
import type { Search, Trial } from "./search.ts";
import { decode, encode, isInside, type Point } from "./space.ts";
import { finalists } from "./winner.ts";

export interface PlannedTrial {
  params: Params;
  inputClass: number;
  seeds: string[];
}

/** The share of a tuning's budget that is kept to confirm the winner. */
export const CONFIRMING_SHARE = 0.2;
const FINAL_SHARE = 0.04;
const LEAST_SEEDS = 2;
/** The defaults, the best setting and two pairs. */
const LEAST_ROUND = 6;
const ROUNDS = 8;
const MAX_ROUNDS = 60;
/** Each setting is a stored run, so there are never more than this. */
const MAX_SETTINGS = 400;
/** A setting that needs a build runs for this many times as long as that, so builds take about a sixth of the time. */
const RUNS_PER_BUILD = 5;
/** A scout is drawn from the whole space, and has a third of the usual seeds, but at least so many. */
const SCOUT_SEEDS = 3;

/** Many settings on few seeds each say more about a surface than a few on many, up to a number that grows with the parameters. */
function settingsFor({ space, classes, buildCost = 0 }: Search, budget: number): number {
  // However much builds cost, a search needs some settings for each parameter.
  const affordable = Math.max(
    budget / (RUNS_PER_BUILD * buildCost),
    (8 + 14 * space.length) * classes.length,
  );
  const useful = Math.min(affordable, (105 + 15 * space.length) * Math.sqrt(classes.length));
  const fewestSeeds = Math.min(...classes.map(({ length }) => length));
  return Math.min(
    MAX_SETTINGS,
    Math.max(Math.min(useful, budget / LEAST_SEEDS), budget / fewestSeeds),
  );
}

interface RoundSize {
  /** For each class of input. */
  settings: number;
  cases: number;
  /** The number of settings if none has stood out yet. It is no larger if the budget has no room for more. */
  scouts: number;
  isFinal: boolean;
}

function sizeOfRound(
  search: Search,
  trials: readonly Trial[],
  budget: number,
  spent: number,
): RoundSize {
  const classes = search.classes.length;
  const left = (budget - spent) / classes;
  const total = settingsFor(search, budget);
  const seeds = Math.max(LEAST_SEEDS, Math.round(budget / total));
  const share = (trials.length === 0 ? 1.3 : 1) / Math.min(ROUNDS, 0.7 * Math.sqrt(total));
  const wanted = Math.max(
    LEAST_ROUND,
    2 * Math.round(Math.max(share * total, search.jobs / seeds) / classes / 2),
  );
  const room = Math.floor(
    (left - Math.max((FINAL_SHARE * budget) / classes, 3 * LEAST_SEEDS)) / seeds,
  );
  const settings = Math.max(3, room < 1.5 * wanted ? room : wanted);
  const isOver =
    room < 4 || trials.length >= MAX_SETTINGS || (trials.at(-1)?.round ?? 0) >= MAX_ROUNDS;
  const isFinal = trials.length > 0 && isOver;
  const density = seeds / Math.max(SCOUT_SEEDS, RUNS_PER_BUILD * (search.buildCost ?? 0));
  const mayScout = trials.length < total && spent < budget / 2 && density >= 1.5;
  return {
    settings,
    cases: Math.floor(isFinal ? left : Math.min(left, settings * seeds)),
    scouts: Math.floor(settings * (mayScout ? Math.min(3, density) : 1)),
    isFinal,
  };
}

/** The class's next seeds, in turn. Those that are set aside are passed over. */
function nextSeeds(
  search: Search,
  trials: readonly Trial[],
  inputClass: number,
  count: number,
  bad: readonly string[],
): string[] {
  const usable = search.classes[inputClass].filter((seed) => !bad.includes(seed));
  const rounds = groupBy(
    trials.filter((trial) => trial.inputClass === inputClass),
    ({ round }) => round,
  );
  const used = sum([...rounds.values()].map(([{ cases }]) => cases.length));
  return Array.from(
    { length: Math.min(count, usable.length) },
    (_, at) => usable[(used + at) % usable.length],
  );
}

/** What to run next, within a budget of cases for the whole search. No trials, once the final round has run. */
export function planRound(
  search: Search,
  trials: readonly Trial[],
  budget: number,
  spent: number,
): { trials: PlannedTrial[]; isFinal: boolean } {
  if (trials.at(-1)?.isFinal) return { trials: [], isFinal: true };
  const { space, defaults, classes, earlier } = search;
  const random = createRandom(
    `${formatParams(defaults)} ${classes[0][0]} ${spent} ${trials.at(-1)?.cases[0]?.score}`,
  );
  const { settings, cases, scouts, isFinal } = sizeOfRound(search, trials, budget, spent);
  const { all, badSeeds } = observe(search, trials);
  const tried = [...earlier, ...all.flatMap(({ trial, loss }) => (loss === null ? [] : trial))]
    .map(({ params }) => encode(space, { ...defaults, ...params }))
    .filter(isInside);
  // On a level plain, more settings with fewer seeds find a hill sooner.
  const isScouting = scouts > settings && !isFinal && earlier.length === 0 && isLevel(all);
  const beliefs =
    tried.length === 0 || isScouting ? null : new Beliefs(search, all, { hasValley: isFinal });
  const spread = spreadInPairs(scouts - 1, space.length, random);
  const overall =
    beliefs && isFinal && classes.length > 1 ? finalists(beliefs, tried, random).slice(0, 1) : [];
  const settingsAt = (points: Point[]): Params[] => points.map((point) => decode(space, point));
  const settingsOf = (inputClass: number): Params[] => {
    const own = beliefs?.inClasses([inputClass]);
    if (own && isFinal) return [...overall, ...finalists(own, tried, random)];
    const seen = all.filter(({ trial }) => trial.inputClass === inputClass);
    const { leads, isHill } = leadsIn(space, seen);
    if (own === undefined)
      return settingsAt(
        spread.map((point, at) =>
          isScouting && leads.length > 0 && at % 2 === 0
            ? near(leads[(at / 2) % leads.length], point)
            : point,
        ),
      );
    const [{ surface }] = own.parts;
    if (isHill) {
      const around = spreadInPairs(settings - 2, space.length, random);
      return settingsAt([
        leads[0],
        ...around.map((point) => near(leads[0], point, surface.region.units)),
      ]);
    }
    const best = own.best(tried, MOST_LOG_ODDS, random);
    const pairs = Math.max(1, Math.floor(settings / 2) - 1);
    return settingsAt([
      best,
      ...pairsAround(search, surface, best, pairs, budget / classes.length, random),
    ]);
  };
  const planned = classes.flatMap((_, inputClass) => {
    // Every round has the defaults, so that each setting's gain is measured on its own seeds.
    const distinct = groupBy([defaults, ...settingsOf(inputClass)], formatParams);
    const own = [...distinct.values()].slice(0, cases);
    const seeds = nextSeeds(search, trials, inputClass, Math.floor(cases / own.length), badSeeds);
    return seeds.length === 0 ? [] : own.map(([params]) => ({ params, inputClass, seeds }));
  });
  return { trials: planned, isFinal };
}
