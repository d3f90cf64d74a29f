/** Turns the cases of trials into one figure for each, with each seed's difficulty taken out. */

import { direction, onScale } from "../statistics/scales.ts";
import { groupBy, mean } from "../statistics/scores.ts";
import type { Search, Trial } from "./search.ts";
import type { Point } from "./space.ts";

export interface Observation {
  trial: Trial;
  /** The trials of one round and class. Only their values can be compared directly. */
  block: number;
  /** How far its mean is below the best of its block. Null if it has no score. */
  loss: number | null;
  /** The variance of that figure's error. */
  noise: number;
  /** How far each case with a score is below the good ones of its seed. Unlike in `loss`, a wild case counts whole. */
  caseLosses: number[];
  /** What a loss of 1 is on the search's scale. Raw scores become shares of the block's best, so that blocks agree in size. */
  size: number;
  /** Its cases, and those that failed, without the seeds that are set aside. */
  count: number;
  failures: number;
}

/** What a model is fitted to. The samples of one block have the same `count` seeds. */
export interface Sample<Place = Point> extends Pick<Observation, "block" | "noise" | "count"> {
  point: Place;
  loss: number;
  /** Set if it is of another class of input, or of an earlier tuning. */
  source: string | null;
}

const SWEEPS = 4;
const MOST_DEVIATIONS = 2.5;
/** In degrees of freedom. */
const LEANING = 30;
const MIN_SETTINGS_FOR_BAD_SEED = 3;

/** 0 if there are no values. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * values.length)] ?? 0;
}

export function median<Item>(items: readonly Item[], figureOf: (item: Item) => number): number {
  return quantile(items.map(figureOf), 0.5);
}

/** A seed is bad if it failed for every setting, including some that passed other seeds. */
function badSeedsOf(trials: readonly Trial[]): string[] {
  const cases = trials.flatMap(({ cases: own }) => {
    const isWorking = own.some(({ score }) => score !== null);
    return own.map((each) => ({ ...each, isWorking }));
  });
  return [...groupBy(cases, ({ seed }) => seed)].flatMap(([seed, own]) => {
    const witnesses = own.filter(({ isWorking }) => isWorking).length;
    return own.every(({ score }) => score === null) &&
      witnesses >= Math.min(MIN_SETTINGS_FOR_BAD_SEED, own.length) &&
      witnesses > 1
      ? seed
      : [];
  });
}

/** Fits loss = trial + seed. `variance` is that of one case, and `freedom` says how exact that is. */
function fitBlock(block: readonly Trial[], { objective, scale }: Search) {
  const scored = block.flatMap(({ cases }, trial) =>
    cases.flatMap(({ seed, score }) =>
      score === null ? [] : { trial, seed, score, rest: 0, loss: 0 },
    ),
  );
  const columns = [...groupBy(scored, ({ seed }) => seed).values()];
  const byTrial = groupBy(scored, ({ trial }) => trial);
  const rows = [...byTrial.values()];
  for (const column of columns) {
    const scores = column.map(({ score }) => score);
    for (const [at, value] of onScale(scale, objective, scores).entries())
      column[at].rest = -direction(scale, objective) * value;
    const rests = column.map(({ rest }) => rest);
    const good = quantile(rests, 0.25);
    for (const cell of column) cell.loss = cell.rest - good;
  }
  const takeMean = (cells: typeof scored): number => {
    const average = mean(cells.map(({ rest }) => rest));
    for (const cell of cells) cell.rest -= average;
    return average;
  };
  const losses = block.map((): number | null => null);
  const freedom = Math.max(0, scored.length - rows.length - columns.length + 1);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    // A residual is cut, so that one wild case does not decide a setting.
    const most =
      sweep === 0
        ? Number.POSITIVE_INFINITY
        : MOST_DEVIATIONS * Math.sqrt(mean(scored.map(({ rest }) => rest ** 2)));
    for (const cell of scored) cell.rest = Math.max(-most, Math.min(most, cell.rest));
    columns.forEach(takeMean);
    for (const row of rows) losses[row[0].trial] = (losses[row[0].trial] ?? 0) + takeMean(row);
  }
  const squares = rows.map(
    (row) => (mean(row.map(({ rest }) => rest ** 2)) * scored.length) / freedom,
  );
  // A few very bad settings vary far more than the others.
  const variance = Math.min(mean(squares), 4 * quantile(squares, 0.5));
  return { losses, byTrial, freedom: rows.length && freedom, variance };
}

/** `all` is in the order of the trials. `badSeeds` are those on which every setting failed. */
export function observe(
  search: Search,
  trials: readonly Trial[],
): { all: Observation[]; badSeeds: string[] } {
  const badSeeds = badSeedsOf(trials);
  const scoresOf = ({ cases }: Trial): number[] => cases.flatMap(({ score }) => score ?? []);
  const hasSize = search.scale === "raw" && trials.flatMap(scoresOf).every((score) => score >= 0);
  const blocks = groupBy(trials, ({ round, inputClass }) => `${round} ${inputClass}`).values();
  const found = new Map<Trial, Observation>();
  let variance: number | null = null;
  for (const [block, own] of [...blocks].entries()) {
    const { losses, byTrial, freedom, variance: measured } = fitBlock(own, search);
    const known = losses.filter((loss) => loss !== null);
    const lowest = Math.min(...known);
    const size = (hasSize && known.length > 0 && mean(scoresOf(own[losses.indexOf(lowest)]))) || 1;
    const before: number = variance ?? 0;
    const fresh = freedom > 0 ? measured / size ** 2 : before;
    // A block has few cases, so its variance leans on that of the block before.
    const leaning: number = variance === null ? 0 : LEANING / (LEANING + freedom);
    variance = fresh + leaning * (Math.min(before, 5 * fresh) - fresh);
    const caseNoise = variance;
    own.forEach((trial, at) => {
      const count = trial.cases.filter(({ seed }) => !badSeeds.includes(seed)).length;
      const passed = scoresOf(trial).length;
      const loss = losses[at] === null ? null : (losses[at] - lowest) / size;
      const noise = caseNoise / Math.max(1, passed);
      const caseLosses = (byTrial.get(at) ?? []).map((cell) => cell.loss / size);
      const failures = count - passed;
      found.set(trial, { trial, block, loss, noise, caseLosses, size, count, failures });
    });
  }
  return { all: trials.map((trial) => found.get(trial) as Observation), badSeeds };
}
