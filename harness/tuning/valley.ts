/**
 * A model of a score with one peak. Each parameter adds a loss that rises on both sides of its best value, and may
 * level off. That is stricter than a Gaussian process, so it needs fewer cases to see a weak slope between steep walls.
 * It is the mean of many valleys that fit the samples, which are drawn by Metropolis's method.
 */

import { createRandom } from "../../solvers/search/random.ts";
import type { Dimension } from "../model/study.ts";
import { groupBy, mean, sum } from "../statistics/scores.ts";
import { quantile, type Sample } from "./observations.ts";
import type { Region } from "./region.ts";
import type { Point } from "./space.ts";

type Curve = (point: Point) => number;

const [SWEEPS, FIRST_KEPT, KEPT_EVERY] = [700, 150, 8];
/** A number's curve has so many draws, and then one for each axis. */
const SHAPE_DRAWS = 7;
/** A valley may miss a loss by this share of it. Its errors have Student's distribution, with this freedom. */
const [MISFIT, FREEDOM] = [0.45, 4];
const levelled = (loss: number): number => loss / Math.sqrt(1 + (loss * loss) / 16);

/** Before any sample, the draws are standard normal. Each side has its own shape, and the bottom moves with the other axes. */
function curveOf(dimension: Dimension, axis: number, centre: Point, draws: number[]): Curve {
  if ("choices" in dimension)
    return (point) => draws[Math.floor(point[axis] * draws.length)] ** 2 / 4;
  const [place, size, lean] = draws;
  const share = 1 / Math.sqrt(centre.length);
  const [low, high] = [-1, 1].map((way, side) => ({
    steepness: 4 * share * Math.exp(0.6 * size - 0.15 * Math.min(0, size) ** 2 + 0.4 * way * lean),
    power: Math.min(7, 1 + 1.2 * Math.exp(0.6 * draws[3 + side])),
    level: 0.4 * Math.exp(1.5 * draws[5 + side]),
  }));
  const couplings = draws.slice(SHAPE_DRAWS).map((draw) => 0.2 * share * Math.sinh(1.3 * draw));
  couplings[axis] = 1;
  return (point) => {
    let way = centre[axis] - 0.5 - 0.25 * place;
    for (let at = 0; at < point.length; at++) way += couplings[at] * (point[at] - centre[at]);
    const { steepness, power, level } = way > 0 ? high : low;
    const distance = Math.abs(way) * steepness;
    // A line between two whole powers is much faster than `**`.
    let rise = 1 + (power - Math.floor(power)) * (distance - 1);
    for (let done = 1; done <= power; done++) rise *= distance;
    return rise / (1 + level * rise);
  };
}

/** The samples of a block share an offset. */
export function fitValley(
  space: readonly Dimension[],
  samples: readonly Sample[],
  { centre, error, usualLoss }: Region,
): Curve {
  // The first block has settings from the whole space.
  const first = samples.flatMap(({ block, loss }) => (block === samples[0].block ? loss : []));
  const size = Math.max(1.5 * error, quantile(first, 0.5)) || usualLoss;
  const random = createRandom(samples.length);
  const partOf = (axis: number, draws: number[]) => {
    const curve = curveOf(space[axis], axis, centre, draws);
    return { draws, curve, losses: samples.map(({ point }) => curve(point)) };
  };
  const parts = space.map((dimension, axis) => {
    const count = "choices" in dimension ? dimension.choices.length : SHAPE_DRAWS + space.length;
    return partOf(axis, new Array(count).fill(0).with(0, 4 * centre[axis] - 2));
  });
  const steps = parts.map(({ draws }) => draws.map(() => 1));
  const blocks = [...groupBy(samples.keys(), (at) => samples[at].block).values()];
  const guesses = samples.map(({ loss }) => loss);
  const [rests, weights, others] = [0, 1, 2].map(() => new Float64Array(samples.length));
  /** Minus the log-likelihood, with one part's losses beside the `others`. It leaves its guesses, and their rests. */
  const misfitOf = (losses: readonly number[]): number => {
    let squares = 0;
    for (const block of blocks) {
      let [total, weight] = [0, 0];
      for (const at of block) {
        guesses[at] = size * levelled(others[at] + losses[at]);
        total += weights[at] * (samples[at].loss - guesses[at]);
        weight += weights[at];
      }
      for (const at of block) {
        rests[at] = samples[at].loss - guesses[at] - total / weight;
        squares += weights[at] * rests[at] * rests[at];
      }
    }
    return squares / 2;
  };
  const kept: Curve[][] = [];
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [at, { noise }] of samples.entries()) {
      const variance = noise + (0.1 * usualLoss) ** 2 + (MISFIT * guesses[at]) ** 2;
      weights[at] = (FREEDOM + 1) / (FREEDOM * variance + rests[at] ** 2);
    }
    for (const axis of space.keys()) {
      others.fill(0);
      for (const { losses } of parts.toSpliced(axis, 1))
        for (let at = 0; at < losses.length; at++) others[at] += losses[at];
      let misfit = misfitOf(parts[axis].losses);
      for (const [at, step] of steps[axis].entries()) {
        if (at >= SHAPE_DRAWS && random.next() > 4 / space.length) continue;
        const { draws } = parts[axis];
        const draw = draws[at] + step * (2 * random.next() - 1);
        const next = partOf(axis, draws.with(at, draw));
        const own = misfitOf(next.losses);
        const isTaken = random.next() < Math.exp(misfit - own + (draws[at] ** 2 - draw ** 2) / 2);
        if (isTaken) [parts[axis], misfit] = [next, own];
        steps[axis][at] = Math.min(4, step * (isTaken ? 1.2 : 0.88));
      }
    }
    misfitOf(parts[space.length - 1].losses);
    if (sweep >= FIRST_KEPT && sweep % KEPT_EVERY === 0) kept.push(parts.map(({ curve }) => curve));
  }
  return (point) => size * mean(kept.map((own) => levelled(sum(own.map((each) => each(point))))));
}
