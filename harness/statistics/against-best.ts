import type { CaseRecord } from "../model/case.ts";
import { exactScore, judged, withRest } from "../model/counted-cases.ts";
import type { Run, RunHeader } from "../model/run.ts";
import type { Bests, SeedBest } from "./best-scores.ts";
import { relativeScore } from "./scales.ts";
import { mean, order } from "./scores.ts";

/** One case, beside the best score that is stored for its seed. */
export interface CaseAgainstBest {
  record: CaseRecord;
  /** Undefined if every run failed on that seed. */
  best: SeedBest | undefined;
  /** Its relative score. NaN if a score is negative. */
  relative: number;
  /** Whether the best score is better than its own. */
  isBelow: boolean;
}

/** How a run does against the best score that is stored for each of its seeds. */
export interface AgainstBest {
  seeds: number;
  /** The mean relative score. Null if there is no judged case, or if a score is negative. */
  relative: number | null;
  /** Seeds on which the run beat every earlier run, or was the first to score. */
  newBests: number;
  /** Seeds on which no stored run is better. */
  atBest: number;
}

export function casesAgainstBest(run: Run, bests: Bests): CaseAgainstBest[] {
  const { objective } = run.header.problem;
  return judged(run).map((record) => {
    const best = bests.of(record);
    const relative = relativeScore(objective, record.score, best?.score ?? record.score);
    const isBelow =
      best !== undefined &&
      order(objective, exactScore(record), withRest(best.score, best.rest)) < 0;
    return { record, best, relative, isBelow };
  });
}

/** `earlier` has the bests as they were when the run's command ended. */
export function againstBest(
  { id }: RunHeader,
  cases: readonly CaseAgainstBest[],
  earlier: Bests,
): AgainstBest {
  const relative = mean(cases.map((each) => each.relative));
  return {
    seeds: cases.length,
    relative: Number.isNaN(relative) ? null : relative,
    newBests: cases.filter(({ record }) => earlier.of(record)?.run === id).length,
    atBest: cases.filter(({ best, isBelow }) => best !== undefined && !isBelow).length,
  };
}
