/** The part of the space that a model is fitted for, and how large losses are there. */

import type { Dimension } from "../model/study.ts";
import { mean, sum } from "../statistics/scores.ts";
import { median, quantile, type Sample } from "./observations.ts";
import { decode, encode, type Point } from "./space.ts";

export interface Region {
  centre: Point;
  /** How far its settings spread along each axis. */
  units: number[];
  /** The loss of a usual setting, the standard error of that, and the variance of one case. */
  usualLoss: number;
  error: number;
  caseNoise: number;
  /** A larger loss is a fall off a cliff. A smooth model would blur that, or overlook it if it is rare. */
  cliff: number;
}

const LEAST_UNIT = 1e-4;
/** How far settings spread over a whole range. */
const WIDE_UNIT = 0.3;
/** In usual losses. */
const CLIFF = 7;
const TOWARDS_BETTER = 0.6;

/** How far some shares spread along one axis. For whole numbers it is at least one step. */
function unitOf(dimension: Dimension, shares: readonly number[], centre: number): number {
  if ("choices" in dimension || shares.length < 3) return WIDE_UNIT;
  const spread = Math.sqrt(mean(shares.map((share) => (share - centre) ** 2)));
  const here = Number(decode([dimension], [centre])[dimension.name]);
  const [own, next] = [here, here + (here < dimension.high ? 1 : -1)].map(
    (value) => encode([dimension], { [dimension.name]: value })[0],
  );
  return Math.max(spread, dimension.whole ? Math.min(WIDE_UNIT, Math.abs(next - own)) : LEAST_UNIT);
}

/** Where some samples are. With `middle`, it is the whole space around that point. */
export function regionOf(
  space: readonly Dimension[],
  samples: readonly Sample[],
  middle?: Point,
): Region {
  const error = Math.sqrt(median(samples, ({ noise }) => noise));
  const caseNoise = median(samples, ({ noise, count }) => noise * count);
  const losses = samples.map(({ loss }) => loss).filter((loss) => Math.abs(loss) > 1e-12);
  const usualLoss = Math.max(error, ...(middle ? losses : [quantile(losses, 0.33)])) || 1;
  const sizes = { usualLoss, error, caseNoise, cliff: middle ? Infinity : CLIFF * usualLoss };
  if (middle) return { ...sizes, centre: middle, units: middle.map(() => WIDE_UNIT) };
  // The centre leans to the better half. Only its order counts, so it leads away from a wall and along a ridge.
  const half = samples.toSorted((a, b) => a.loss - b.loss).slice(0, Math.ceil(samples.length / 2));
  const weights = half.map((_, at) => Math.log((half.length + 0.5) / (at + 1)));
  const axes = space.map((dimension, axis) => {
    const shares = samples.flatMap(({ point, loss }) => (loss < sizes.cliff ? point[axis] : []));
    const own = shares.length > 0 ? mean(shares) : 0.5;
    const lean = sum(
      half.map(({ point }, at) => (weights[at] * (point[axis] - own)) / sum(weights)),
    );
    return [own + TOWARDS_BETTER * lean, unitOf(dimension, shares, own)];
  });
  return { ...sizes, centre: axes.map(([centre]) => centre), units: axes.map(([, unit]) => unit) };
}
