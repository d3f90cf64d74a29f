import type { Objective } from "../../contracts/index.ts";
import type { ExactScore } from "../model/counted-cases.ts";
import { subtract } from "../model/counted-cases.ts";
import type { Scale } from "../model/scale.ts";
import { direction, onScale } from "./scales.ts";
import type { Score } from "./scores.ts";
import { order, sum } from "./scores.ts";

const CLOSE = 1e-9;

/** One seed of a comparison, on some scale. */
export interface Difference {
  /** How much better the run did than the baseline. It is negative if the run did worse. */
  gain: number;
  /** What 100% is on this seed: the baseline's score on the raw scale, and 1 on the others. */
  size: number;
  /** What the run would have lost against the baseline by failing. */
  failureCost: number;
  /** Which of the two failed, if only one did. */
  failed: "run" | "baseline" | null;
}

export function whoFailed(baseline: ExactScore, run: ExactScore): Difference["failed"] {
  if ((baseline === null) === (run === null)) return null;
  return run === null ? "run" : "baseline";
}

/** The scale must have a value for both scores. `known` is the best score of other runs on that seed. */
export function differenceOn(
  scale: Scale,
  objective: Objective,
  baseline: ExactScore,
  run: ExactScore,
  known: Score = null,
): Difference {
  const [before, after] = onScale(scale, objective, [baseline, run], known);
  // If a scale has no value for a failure, it is taken to cost 100%, as on the relative scale.
  const size = scale === "raw" ? Math.abs(before) : 1;
  const change = baseline === null || run === null ? Number.NaN : subtract(run, baseline);
  const share = change / Number(baseline);
  // Values on a scale are rounded, so the gain between two close scores is taken from the scores themselves.
  const isClose = scale !== "rank" && Math.abs(share) < CLOSE;
  const closeGain = scale === "raw" ? change : scale === "log" ? share : before * share;
  return {
    gain: isClose
      ? direction("raw", objective) * closeGain + 0
      : direction(scale, objective) * (after - before),
    size,
    failureCost: scale === "relative" ? before : size,
    failed: whoFailed(baseline, run),
  };
}

/** How much better `run` did, as a share of the larger score: from −1 to 1. A failure loses by 1. */
export function boundedDifference(
  objective: Objective,
  baseline: ExactScore,
  run: ExactScore,
): number {
  const sign = order(objective, run, baseline);
  if (baseline === null || run === null || sign === 0) return sign;
  const size = Math.max(Math.abs(Number(run)), Math.abs(Number(baseline)));
  return sign * Math.min(1, Math.abs(subtract(run, baseline)) / size);
}

/** Whether a tenth of the differences that are not 0 make up more than half of their total size. */
export function fewDominate(differences: readonly Difference[]): boolean {
  const sizes = differences.map(({ gain }) => Math.abs(gain)).filter((size) => size > 0);
  const largest = sizes.toSorted((a, b) => b - a).slice(0, Math.floor(sizes.length / 10));
  return sum(largest) > sum(sizes) / 2;
}
