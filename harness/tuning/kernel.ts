/**
 * How alike two settings are expected to score. The score is a sum of parts: a curve for each parameter, products of
 * two parameters, and two smooth functions of them all. A curve is a parabola plus a spline on each side of the
 * centre, so each side of a peak has its own steepness.
 */

import { sum } from "../statistics/scores.ts";

/** Each of these parts has a variance. After them, each parameter has one, which says how much it matters. */
const [SLOPE, SQUARE, SPLINE, PAIRS, BROAD, NARROW] = [0, 1, 2, 3, 4, 5];
export const FIRST_AXIS = 6;

/** Where the fit of the variances starts. Losses are expected to be near 1, at a distance of 1 along every axis. */
export function usualVariances(axes: number): number[] {
  return [0.8, 0.66, 2, 0.25, 0.27, 0.06 / axes, ...new Array(axes).fill(0.4 / axes ** 1.75)];
}

/** A number is given as its distance from the centre. Each call leaves in `parts` how much depends on each variance. */
export function kernelOf(
  isChoice: readonly boolean[],
  variances: readonly number[],
  parts: Float64Array,
): (a: Float64Array, b: Float64Array) => number {
  const [ofSlope, ofSquare, ofSpline, ofPairs, ofBroad, ofNarrow] = variances;
  const weights = Float64Array.from(variances.slice(FIRST_AXIS, FIRST_AXIS + isChoice.length));
  const total = sum(weights) || 1;
  return (a, b) => {
    let slopes = 0;
    let squares = 0;
    let splines = 0;
    let distance = 0;
    for (let axis = 0; axis < a.length; axis++) {
      const weight = weights[axis];
      if (isChoice[axis]) {
        const same = a[axis] === b[axis] ? 2 * weight : 0;
        slopes += same;
        distance += 2 * weight - same;
        parts[FIRST_AXIS + axis] = ofSlope * same;
        continue;
      }
      const product = a[axis] * b[axis];
      const span = Math.abs(a[axis] + b[axis]);
      const gap = Math.abs(a[axis] - b[axis]);
      // The smaller distance from the centre, or 0 for opposite sides. Most time is spent here, so it has no branch.
      const near = (span - gap + Math.abs(span - gap)) / 4;
      const quintic = 10 * (span - near) * (span - near) - 5 * product + near * near;
      const square = ofSquare * weight * product * product;
      const spline = (ofSpline * weight * near * near * near * quintic) / 6;
      slopes += weight * product;
      squares += square;
      splines += spline;
      distance += weight * gap * gap;
      parts[FIRST_AXIS + axis] = ofSlope * weight * product + square + spline;
    }
    const broad = 1 + (0.06 * distance) / total;
    const narrow = 1 + (1.6 * distance) / total;
    parts[SLOPE] = ofSlope * slopes;
    parts[SQUARE] = squares;
    parts[SPLINE] = splines;
    parts[PAIRS] = (ofPairs * slopes * slopes) / total;
    parts[BROAD] = ofBroad / (broad * broad);
    parts[NARROW] = ofNarrow / (narrow * narrow * narrow * narrow);
    return parts[SLOPE] + squares + splines + parts[PAIRS] + parts[BROAD] + parts[NARROW];
  };
}
