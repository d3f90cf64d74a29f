/** Which parameters should keep their defaults. */

import { mean, sum } from "../statistics/scores.ts";
import { Beliefs } from "./beliefs.ts";
import { median, type Observation } from "./observations.ts";
import { encode, type Point } from "./space.ts";

/** A parameter with no effect reaches this in less than one tuning of ten. */
const LEVEL = 0.75;
/** One model alone is enough if it has this much more evidence. */
const ALONE = 2.5;
/** In standard errors of all the cases together. A larger gain is no further reason to move. */
const LARGE_GAIN = 2.5;
/** The share of a loss that a smooth model may miss. Without it, a solver with no noise would need an exact fit. */
const MISFIT = 0.1;

/** Large losses are taken by their logarithm, or a model would explain a steep wall by any parameter that happens to fit. */
function squashed(all: readonly Observation[]): Observation[] {
  const losses = all.flatMap(({ loss }) => loss ?? []);
  const error = Math.sqrt(median(all, ({ noise }) => noise));
  const width = 1.5 * Math.max(median(losses, Number), error, 1e-9);
  return all.map((each) => {
    const loss = each.loss && width * Math.asinh(each.loss / width);
    return { ...each, loss, noise: each.noise + (MISFIT * (loss ?? 0)) ** 2 };
  });
}

/**
 * For a move, the evidence of an effect and the logarithm of the gain must add up to a level. The search's model
 * sees a small effect near the best setting, and a model of the whole space sees one that is far from it.
 */
export function idleAxes(near: Beliefs, best: Point): number[] {
  const { search, all, parts } = near;
  const classes = parts.map(({ surface }) => surface.inputClass);
  const usual = encode(search.space, search.defaults);
  // A smooth model would blur a cliff over all the parameters.
  const standing = all.filter(({ trial, loss }) =>
    parts.some(({ surface }) => surface.stands(encode(search.space, trial.params), loss ?? 0)),
  );
  const whole = new Beliefs(search, squashed(standing), { middle: best }).inClasses(classes);
  const cases = sum(all.map(({ count }) => count));
  const error = near.total(({ region }) => Math.sqrt(region.caseNoise / cases)) || Number.EPSILON;
  return [...best.keys()].filter((axis) => {
    if (usual[axis] < 0 || near.riskDependsOn(axis)) return false;
    // A default that is far from the region may be worse than the model guesses.
    const { loss, doubt } = near.gap(best, best.with(axis, usual[axis]));
    const gain = Math.min(LARGE_GAIN, (Math.max(0, loss) + 0.3 * doubt) / error);
    const both = [near, whole].map((model) => model.evidenceFor(axis));
    return Math.max(mean(both), Math.max(...both) - ALONE) + Math.log(gain) <= LEVEL;
  });
}
