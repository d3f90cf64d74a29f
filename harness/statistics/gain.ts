/** Differences as percentages, for which plus is better on every scale. */

import type { Objective } from "../../contracts/index.ts";
import type { Scale } from "../model/scale.ts";
import { direction } from "./scales.ts";

export interface Gain {
  /** `share`: 0.05 is 5%. `points`: the baseline's raw scores are all 0, so there is no share. */
  unit: "share" | "points";
  mean: number;
  /** The ends of the 95% interval. */
  low: number;
  high: number;
}

/** A difference on a scale as a share of `size`. On the log scale, it is the change of the geometric mean. */
export function gainShare(diff: number, size: number, scale: Scale, objective: Objective): number {
  return direction(scale, objective) * (scale === "log" ? Math.expm1(diff) : diff / size) + 0;
}

/** `size` is the mean size of the baseline's scores on the raw scale, and 1 on the others. */
export function gainOf(
  { meanDiff, ci, size }: { meanDiff: number; ci: readonly number[]; size: number },
  scale: Scale,
  objective: Objective,
): Gain {
  const [mean, ...ends] = [meanDiff, ...ci].map((diff) =>
    gainShare(diff, size || 1, scale, objective),
  );
  const unit = size === 0 ? "points" : "share";
  return { unit, mean, low: Math.min(...ends), high: Math.max(...ends) };
}
