/** A smooth guess at the loss of any point, from noisy losses at some. */

import { sum } from "../statistics/scores.ts";
import { FIRST_AXIS, kernelOf, usualVariances } from "./kernel.ts";
import { cholesky, dot, inverse, solve, solveLower } from "./linear-algebra.ts";
import type { Sample as SampleAt } from "./observations.ts";

type Sample = SampleAt<Float64Array>;

export interface GaussianProcess {
  /** Only differences between two losses have a meaning. */
  lossAt(point: Float64Array): number;
  /** The standard deviation of the difference between the losses at two points. */
  doubtBetween(a: Float64Array, b: Float64Array): number;
  /** The logarithm of how much likelier the samples are if this axis has an effect than if it has none. */
  evidenceFor(axis: number): number;
}

const OFFSET_VARIANCE = 25;
/** The bowl's depth may be wrong by a factor, of this variance. */
const BOWL_VARIANCE = 0.55;
/** After the kernel's variances: of a seed's own function, of a source's, of the misfit, and a factor of the noise. */
const FURTHER_VARIANCES = [0.15, 0.3, 0.1, 1];
/** How strongly a variance is drawn to its usual value, in samples: that of a part of the kernel, and any other. */
const [PART_PULL, PULL] = [1.3, 0.5];

/** The samples of a block share an offset, and their seeds' own function. Each source differs by a function too. */
const seedShare = (a: Sample, b: Sample): number =>
  Number(a.block === b.block) / Math.max(a.count, b.count);
const sourceShare = (a: Sample, b: Sample): number =>
  Number(a.source !== null && a.source === b.source);
/** The model may miss a large loss by a share of it. */
const excessOf = ({ loss }: Sample): number => Math.max(0, loss - 1.6) ** 2;

/** Before any sample, the loss is expected to grow with each axis's square, to `depth` at a distance of 1 along all. */
function processWith(
  samples: readonly Sample[],
  isChoice: readonly boolean[],
  variances: readonly number[],
  depth: number,
) {
  const size = samples.length;
  const parts = new Float64Array(variances.length);
  const last = variances.length - 1;
  const [ofSeed, ofSource, misfit, ofNoise] = variances.slice(-4);
  const kernel = kernelOf(isChoice, variances, parts);
  const shares = isChoice.map((is, axis) => (is ? 0 : Math.sqrt(variances[FIRST_AXIS + axis])));
  const bowl = shares.map((share) => share && (depth * share) / sum(shares));
  const bowlAt = (point: Float64Array): number =>
    bowl.reduce((total, own, axis) => total + own * point[axis] ** 2, 0);
  const bowls = samples.map(({ point }) => bowlAt(point));
  const between = (a: Sample, b: Sample): number => {
    const shared = kernel(a.point, b.point);
    parts[last - 3] = shared * ofSeed * seedShare(a, b);
    parts[last - 2] = shared * ofSource * sourceShare(a, b);
    parts[last - 1] = a === b ? misfit * excessOf(a) : 0;
    parts[last] = a === b ? ofNoise * a.noise : 0;
    return shared + parts[last - 3] + parts[last - 2] + parts[last - 1] + parts[last];
  };
  const matrix = new Float64Array(size * size);
  samples.forEach((own, row) => {
    for (let column = 0; column <= row; column++) {
      const offset = samples[column].block === own.block ? OFFSET_VARIANCE : 0;
      const ofBowl = BOWL_VARIANCE * bowls[row] * bowls[column];
      matrix[row * size + column] = between(own, samples[column]) + ofBowl + offset;
    }
    matrix[row * size + row] += 1e-7 + 1e-10 * matrix[row * size + row];
  });
  const lower = cholesky(matrix, size);
  if (lower === null) throw new Error("the tuning's model has a value that is not a number");
  const rests = samples.map(({ loss }, at) => loss - bowls[at]);
  const weights = solve(lower, rests);
  const covariances = (point: Float64Array): number[] => {
    const own = BOWL_VARIANCE * bowlAt(point);
    return samples.map((other, at) => kernel(point, other.point) + own * bowls[at]);
  };
  return {
    logLikelihood:
      -dot(rests, weights) / 2 - sum(rests.map((_, at) => Math.log(lower[at * size + at]))),
    lossAt: (point: Float64Array): number => dot(covariances(point), weights) + bowlAt(point),
    doubtBetween(a: Float64Array, b: Float64Array): number {
      const others = covariances(b);
      const gaps = covariances(a).map((own, at) => own - others[at]);
      const known = solveLower(lower, gaps);
      const ofBowl = BOWL_VARIANCE * (bowlAt(a) - bowlAt(b)) ** 2;
      const before = kernel(a, a) + kernel(b, b) - 2 * kernel(a, b) + ofBowl;
      return Math.sqrt(Math.max(0, before - dot(known, known)));
    },
    /** For each variance, how much the samples show of its part, and how much they would if it were right (MacKay's rule). */
    explained(): Float64Array[] {
      const precision = inverse(lower, size);
      const [seen, expected] = [0, 1].map(() => new Float64Array(parts.length).fill(1e-9));
      for (let row = 0; row < size; row++) {
        for (let column = 0; column <= row; column++) {
          between(samples[row], samples[column]);
          const shown = (column === row ? 1 : 2) * weights[row] * weights[column];
          const usual = (column === row ? 1 : 2) * precision[row * size + column];
          for (let at = 0; at <= last; at++) {
            seen[at] += shown * parts[at];
            expected[at] += usual * parts[at];
          }
        }
      }
      return [seen, expected];
    },
  };
}

/** With the likeliest variances. `evidenceFor` tests an effect of at least `leastEffect` times the usual variance. */
export function fitProcess(
  samples: readonly Sample[],
  isChoice: readonly boolean[],
  { depth, leastEffect, steps }: Record<"depth" | "leastEffect" | "steps", number>,
): GaussianProcess {
  const usual = [...usualVariances(isChoice.length), ...FURTHER_VARIANCES];
  let variances = usual;
  for (let step = 0; step < steps; step++) {
    const [seen, expected] = processWith(samples, isChoice, variances, depth).explained();
    variances = variances.map((variance, at) => {
      const pull = at < FIRST_AXIS ? PART_PULL : PULL;
      const move =
        expected[at] * Math.log(seen[at] / expected[at]) - pull * Math.log(variance / usual[at]);
      // All move at once, so a whole step would go too far.
      return (
        variance * Math.exp(Math.max(-2, Math.min(2, (0.7 * move) / (expected[at] + pull))) || 0)
      );
    });
  }
  const fitted = processWith(samples, isChoice, variances, depth);
  const evidenceFor = (axis: number): number => {
    const at = FIRST_AXIS + axis;
    const active = variances.with(at, Math.max(variances[at], leastEffect * usual[at]));
    const without = samples.map((each) => ({ ...each, point: each.point.with(axis, 0) }));
    const likeliest =
      active[at] === variances[at] ? fitted : processWith(samples, isChoice, active, depth);
    return likeliest.logLikelihood - processWith(without, isChoice, active, depth).logLikelihood;
  };
  return { ...fitted, evidenceFor };
}
