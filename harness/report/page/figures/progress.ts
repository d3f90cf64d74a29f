/** The mean of the best score so far, over time. */

import type { Trace } from "../../../../contracts/index.ts";
import { mean } from "../../../statistics/scores.ts";
import type { RunData } from "../../data.ts";

const MOMENTS = 100;
/** A curve starts when this share of its cases has a score. Until the others have one, their first stands in. */
const MOST = 0.9;

const quantile = (sorted: readonly number[], share: number): number =>
  sorted[Math.floor(share * (sorted.length - 1))];
const ascending = (values: number[]): number[] => values.sort((a, b) => a - b);

/**
 * All curves are on the same seeds, so that a run gains nothing by failing on a hard one. The first
 * runs choose the seeds. A later run that lacks over half of them has no curve. By `usualEnd`, most
 * cases of every run have reached their last score.
 */
export function progressOf<Run extends Pick<RunData, "traces">>(
  runs: readonly Run[],
): { seeds: string[]; curves: Map<Run, Trace>; usualEnd: number } {
  let seeds: string[] = [];
  const drawn = runs.filter(({ traces }) => {
    const own =
      seeds.length === 0
        ? Object.keys(traces)
        : seeds.filter((seed) => Object.hasOwn(traces, seed));
    const isEnough = own.length > 0 && 2 * own.length >= seeds.length;
    if (isEnough) seeds = own;
    return isEnough;
  });
  const sets = drawn.map(({ traces }) => seeds.map((seed) => traces[seed]));
  // The moments are where the points are, so one late point takes only one of them.
  const times = ascending(sets.flat(2).map(([ms]) => ms));
  const moments = Array.from({ length: MOMENTS + 1 }, (_, at) => quantile(times, at / MOMENTS));
  const curveOf = (traces: readonly Trace[]): Trace => {
    const start = quantile(ascending(traces.map(([[ms]]) => ms)), MOST);
    return [...new Set([start, ...moments.filter((ms) => ms > start)])].map((ms) => [
      ms,
      mean(traces.map((trace) => (trace.findLast(([at]) => at <= ms) ?? trace[0])[1])),
    ]);
  };
  const ends = sets.map((traces) =>
    quantile(ascending(traces.map((trace) => trace[trace.length - 1][0])), MOST),
  );
  return {
    seeds,
    usualEnd: Math.max(0, ...ends),
    curves: new Map(drawn.map((run, at) => [run, curveOf(sets[at])])),
  };
}
