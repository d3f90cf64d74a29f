/** Which parameters should leave their defaults. */

import { mean, sum } from "../statistics/scores.ts";
import { Beliefs } from "./beliefs.ts";
import { median, type Observation } from "./observations.ts";
import type { Point } from "./space.ts";

/** A parameter with no effect reaches this in less than one tuning of ten. */
const LEVEL = 0.6;
/** Each parameter with strong evidence leaves some misfit, which another may seem to explain. So it raises the level. */
const [STRONG, RISE, MOST_RISE] = [5, 0.2, 1.2];
/** One model alone is enough if it has this much more evidence. */
const ALONE = 2.5;
/** In standard errors of all the cases together. A larger gain is no further reason to move. */
const LARGE_GAIN = 2.5;
/** The share of a loss that a smooth model may miss. Without it, a solver with no noise would need an exact fit. */
const MISFIT = 0.1;

/**
 * Large losses are taken by their logarithm, and a setting that failed has the largest. Otherwise a model would
 * explain a few settings on a steep wall by any parameter that happens to fit them.
 */
function squashed(all: readonly Observation[]): Observation[] {
  const losses = all.flatMap(({ loss }) => loss ?? []);
  const error = Math.sqrt(median(all, ({ noise }) => noise));
  const width = 1.5 * Math.max(median(losses, Number), error, 1e-9);
  const largest = Math.max(0, ...losses);
  return all.map((each) => {
    const loss = width * Math.asinh((each.loss ?? largest) / width);
    return { ...each, loss, noise: each.noise + (MISFIT * loss) ** 2 };
  });
}

/**
 * The evidence of an effect and the logarithm of the gain must add up to a level. The search's model sees a small
 * effect near the best setting, and a model of the whole space sees one that is far from it.
 */
export function movingAxes(near: Beliefs, best: Point, usual: Point): number[] {
  const classes = near.parts.map(({ surface }) => surface.inputClass);
  const whole = new Beliefs(near.search, squashed(near.all), { middle: best }).inClasses(classes);
  const cases = sum(near.all.map(({ count }) => count));
  const error = near.total(({ region }) => Math.sqrt(region.caseNoise / cases)) || Number.EPSILON;
  const evidence = best.map((_, axis) => {
    const both = [near, whole].map((model) => model.evidenceFor(axis));
    return Math.max(mean(both), Math.max(...both) - ALONE);
  });
  const level = LEVEL + Math.min(MOST_RISE, RISE * evidence.filter((each) => each > STRONG).length);
  return [...best.keys()].filter((axis) => {
    if (usual[axis] < 0 || near.riskDependsOn(axis)) return true;
    // A default that is far from the region may be worse than the model guesses.
    const { loss, doubt } = near.gap(best, best.with(axis, usual[axis]));
    const gain = Math.min(LARGE_GAIN, (Math.max(0, loss) + 0.3 * doubt) / error);
    return evidence[axis] + Math.log(gain) > level;
  });
}
