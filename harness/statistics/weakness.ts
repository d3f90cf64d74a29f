/** "Where am I weak?": a run's cases against the best stored scores, by seed and by group. */

import type { Metrics, Objective } from "../../contracts/index.ts";
import type { Verdict } from "../model/case.ts";
import type { CaseCounts } from "../model/digest.ts";
import type { Run } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import type { CaseAgainstBest } from "./against-best.ts";
import { casesAgainstBest } from "./against-best.ts";
import type { Bests } from "./best-scores.ts";
import { figureOf, splitBy, splitByAll } from "./groups.ts";
import { ALPHA, welchBelow } from "./paired-test.ts";
import type { Score } from "./scores.ts";
import { mean } from "./scores.ts";
import { summarise } from "./summary.ts";

/** One of the seeds on which a run is furthest below the best stored score. */
export interface WeakSeed {
  seed: string;
  verdict: Verdict;
  score: Score;
  /** Both are null if every run failed on that seed. */
  best: number | null;
  /** The run that has that best score. */
  bestRun: string | null;
  /** Null if a score is negative. */
  relative: number | null;
  metrics: Metrics;
}

export interface GroupSummary {
  /** Such as `n=6`, or `n=6, m=10..19`. */
  group: string;
  /** The same, one for each metric. */
  labels: string[];
  cases: number;
  mean: number | null;
  relative: number | null;
  failures: CaseCounts["failures"];
  maxTimeMs: number | null;
}

/** A group of inputs on which a run is clearly further below the best than on the others. */
export interface WeakGroup {
  metric: string;
  group: string;
  cases: number;
  relative: number;
  /** The mean relative score of the other cases. */
  elsewhere: number;
}

const MIN_GROUP = 3;
/** A group is not worth naming unless it is at least this far below the rest. */
const MIN_GAP = 0.005;
/** A seed stands out if its relative score is below this share of the run's median. */
const OUTLIER_SHARE = 0.8;

const orNull = (value: number): number | null => (Number.isNaN(value) ? null : value);
const meanRelative = (cases: readonly CaseAgainstBest[]): number =>
  mean(cases.map(({ relative }) => relative));

function weakSeedOf(
  { record, relative, best }: CaseAgainstBest,
  inputNames: readonly string[],
): WeakSeed {
  const { seed, verdict, score, metrics } = record;
  // If no metric is known to be the input's, any of them may be the clue.
  const shown = Object.entries(metrics).filter(
    ([name]) => inputNames.length === 0 || inputNames.includes(name),
  );
  return {
    seed,
    verdict,
    score,
    best: best?.score ?? null,
    bestRun: best?.run ?? null,
    relative: orNull(relative),
    metrics: Object.fromEntries(shown),
  };
}

/** The seeds that failed or are below their best, the furthest first: by points on the raw scale, else by share. */
export function weakSeeds(
  cases: readonly CaseAgainstBest[],
  objective: Objective,
  scale: Scale | undefined,
  inputNames: readonly string[],
): WeakSeed[] {
  const byPoints = scale === "raw" || cases.some(({ relative }) => Number.isNaN(relative));
  const distance = ({ score, best, relative }: WeakSeed): number => {
    if (!byPoints) return 1 - (relative ?? 0);
    if (best === null) return Number.MAX_VALUE;
    if (score !== null) return Math.abs(best - score);
    return objective === "max" && best >= 0 ? best : Number.MAX_VALUE;
  };
  return cases
    .filter(({ record, isBelow }) => isBelow || record.score === null)
    .map((each) => weakSeedOf(each, inputNames))
    .sort((a, b) => distance(b) - distance(a));
}

/** The passed case that is far below the run's usual level, if there is one. Failures are listed anyway. */
export function outlyingSeed(
  cases: readonly CaseAgainstBest[],
  inputNames: readonly string[],
): WeakSeed | undefined {
  const passed = cases
    .filter(({ record, relative }) => record.score !== null && !Number.isNaN(relative))
    .sort((a, b) => a.relative - b.relative);
  const [lowest] = passed;
  if (lowest?.best === undefined) return undefined;
  const standsOut = lowest.relative < OUTLIER_SHARE * passed[passed.length >> 1].relative;
  return standsOut ? weakSeedOf(lowest, inputNames) : undefined;
}

export function groupSummaries(run: Run, bests: Bests, by: readonly string[]): GroupSummary[] {
  return splitByAll(run.cases, by, (record, name) => figureOf([record], name)).map(
    ({ labels, items }) => {
      const part = { ...run, cases: items, pending: [] };
      const { mean: average, failures, maxTimeMs } = summarise(part);
      const relative = orNull(meanRelative(casesAgainstBest(part, bests)));
      return {
        group: labels.join(", "),
        labels,
        cases: items.length,
        mean: average,
        relative,
        failures,
        maxTimeMs,
      };
    },
  );
}

/** The weakest group of one input metric, if Welch's t-test finds it after allowing for every group tried. */
export function weakestGroup(
  cases: readonly CaseAgainstBest[],
  inputNames: readonly string[],
): WeakGroup | undefined {
  if (!(meanRelative(cases) < 1)) return undefined;
  const tried = inputNames.flatMap((metric) =>
    [...splitBy(cases, metric, ({ record }) => record.metrics[metric])]
      .filter(([, members]) => Math.min(members.length, cases.length - members.length) >= MIN_GROUP)
      .map(([group, members]) => {
        const inside = new Set(members);
        const [own, rest] = [members, cases.filter((each) => !inside.has(each))].map((part) =>
          part.map(({ relative }) => relative),
        );
        const found = {
          metric,
          group,
          cases: members.length,
          relative: mean(own),
          elsewhere: mean(rest),
        };
        return { found, p: welchBelow(own, rest) };
      }),
  );
  const gap = ({ elsewhere, relative }: WeakGroup): number => elsewhere - relative;
  return tried
    .filter(({ found, p }) => p < ALPHA / tried.length && gap(found) >= MIN_GAP)
    .map(({ found }) => found)
    .sort((a, b) => gap(b) - gap(a))[0];
}
