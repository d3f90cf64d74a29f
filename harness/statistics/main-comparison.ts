/** The one comparison that answers a command which has made or shown some runs. */

import type { Run } from "../model/run.ts";
import type { Comparison } from "./compare.ts";
import { compareRuns } from "./compare.ts";
import { rank } from "./rank-runs.ts";
import { leastOf, nearestScale } from "./scales.ts";
import type { Scoring } from "./scoring.ts";

export interface ComparedPair {
  /** The baseline, then the run. */
  runs: Run[];
  comparison: Comparison;
}

/** Undefined if the two have no judged seed in common. */
function comparePair(runs: Run[], { scale, bests }: Scoring): ComparedPair | undefined {
  const [{ name, objective }, other] = runs.map(({ header }) => header.problem);
  if (name !== other.name || objective !== other.objective) return undefined;
  const least = leastOf(runs.flatMap(({ cases }) => cases.map(({ score }) => score)));
  // `compare` refuses a scale that has no meaning for the scores. A run that has ended must still be shown.
  const usable = scale && nearestScale(scale, objective, least, false);
  const [comparison] = compareRuns(runs, { scale: usable }, bests);
  if (usable !== scale) comparison.wantedScale = scale;
  return comparison.pairs > 0 ? { runs, comparison } : undefined;
}

/** One run against the run before; the second of two against the first; or the best of more against the next best. */
export function mainComparison(
  runs: Run[],
  predecessor: Run | undefined,
  scoring: Scoring,
): ComparedPair | undefined {
  if (runs.length === 1) return predecessor && comparePair([predecessor, runs[0]], scoring);
  if (runs.length === 2) return comparePair(runs, scoring);
  const [best, next] = rank(runs, { scale: scoring.scale }).ranked;
  return next && comparePair([next.run, best.run], scoring);
}
