import { isRanked } from "../../../model/run.ts";
import { judgeChange } from "../../../statistics/change.ts";
import type { Comparison } from "../../../statistics/compare.ts";
import { compareRuns } from "../../../statistics/compare.ts";
import { sharedCases } from "../../../statistics/scores.ts";
import type { Page, ShownRun } from "../page.ts";

export interface ComparedSet {
  /** The first is the baseline. */
  runs: ShownRun[];
  comparisons: Comparison[];
}

/** Whether ranking the run with the baseline leaves the figures of both as they should be. */
export function isEqualOf(baseline: ShownRun, run: ShownRun): boolean {
  return (
    run.pending.length === 0 &&
    isRanked(run.header) &&
    run.entry.limit === baseline.entry.limit &&
    judgeChange(baseline.header, run.header) === null &&
    2 * sharedCases([baseline, run]).length >= baseline.cases.length
  );
}

/** The baseline's equals are one set. Any other run is compared alone, so that it changes neither their scale nor their p. */
export function comparedSets(page: Page): ComparedSet[] {
  const [baseline, ...others] = page.runs;
  const equals = others.filter((run) => isEqualOf(baseline, run));
  return [equals, ...others.filter((run) => !equals.includes(run)).map((run) => [run])]
    .filter(({ length }) => length > 0)
    .map((own) => {
      const runs = [baseline, ...own];
      return { runs, comparisons: compareRuns(runs, { scale: page.scaleFor(runs) }, page.bests) };
    });
}
