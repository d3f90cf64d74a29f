/** Chooses the settings that tell most about where the best one is. */

import type { Random } from "../../contracts/index.ts";
import type { Search } from "./search.ts";
import { encode, type Point } from "./space.ts";
import type { Surface } from "./surface.ts";

/** The log-odds of a failure that the search accepts. */
export const MOST_LOG_ODDS = -3;
/** As a share of a range. */
const LONGEST_STEP = 0.48;
/** The share of a round's usual loss that the next round aims at. */
const SHRINKING = 0.19;
/** The least loss of a step, in standard errors of all the cases together. */
const NOISE_DEPTH = 2.7;
/** While a parameter is not known to matter, this share of its steps are probes, of so many usual steps. */
const [PROBE_SHARE, PROBE_LENGTH] = [0.4, 2.2];
/** The evidence of an effect at which the probes end. */
const ENOUGH_EVIDENCE = 3.5;

/** Points spread evenly along every axis: a Latin hypercube. */
function spreadEvenly(count: number, axes: number, random: Random): Point[] {
  const orders = Array.from({ length: axes }, () =>
    Array.from({ length: count }, (_, at) => ({ at, key: random.next() })).sort(
      (a, b) => a.key - b.key,
    ),
  );
  return Array.from({ length: count }, (_, row) =>
    orders.map((order) => (order[row].at + random.next()) / count),
  );
}

/** Points from the whole space, in opposite pairs. */
export function spreadInPairs(count: number, axes: number, random: Random): Point[] {
  return spreadEvenly(Math.ceil(count / 2), axes, random)
    .flatMap((point) => [point, point.map((share) => 1 - share)])
    .slice(0, count);
}

/**
 * How far to step along an axis, so that all axes lose about as much. That loss shrinks from round to round. It stops
 * where noise would hide it in `cases` cases: a slope is measured best from well down its sides.
 */
function stepAlong(surface: Surface, best: Point, axis: number, cases: number): number {
  const { units, usualLoss, caseNoise } = surface.region;
  const unit = units[axis];
  const wanted = Math.max(
    NOISE_DEPTH * Math.sqrt(caseNoise / cases),
    (SHRINKING * usualLoss) / best.length,
  );
  const [low, middle, high] = [-unit, 0, unit].map((way) =>
    surface.lossOf(best.with(axis, best[axis] + way)),
  );
  const factor = (wanted / Math.max(0, (low + high) / 2 - middle)) ** 0.4;
  return Math.min(LONGEST_STEP, unit * Math.max(0.62, Math.min(2, factor)));
}

/** Draws one of a parameter's choices. Those that are clearly worse than the best are seldom drawn. */
function choiceDrawer(
  surface: Surface,
  best: Point,
  axis: number,
  count: number,
  random: Random,
): () => number {
  const points = Array.from({ length: count }, (_, at) => best.with(axis, (at + 0.5) / count));
  const losses = points.map((point) => surface.lossOf(point));
  const spreads = points.map(
    (point) => 1.5 * surface.doubtBetween(best, point) + 0.1 * surface.region.usualLoss,
  );
  return () => {
    const draws = losses.map(
      (loss, at) => loss + spreads[at] * Math.log(-Math.log(1 - random.next())),
    );
    return points[draws.indexOf(Math.min(...draws))][axis];
  };
}

/** Takes back the parts of a step from `best` that lead furthest into a region that fails. */
function madeSafe(surface: Surface, best: Point, start: Point, mostLogOdds: number): Point {
  let point = start;
  for (let step = 0; step < 20 && surface.logOddsOf(point) > mostLogOdds; step++) {
    const nearer = point.map((share, axis) =>
      point.with(axis, surface.isChoice[axis] ? best[axis] : share + (best[axis] - share) / 3),
    );
    const odds = nearer.map((each) => surface.logOddsOf(each));
    point = nearer[odds.indexOf(Math.min(...odds))];
  }
  return point;
}

/**
 * Points around `best`, in pairs on opposite sides of it. The difference within a pair shows the slope, whatever the
 * curvature and the couplings of the parameters are. But near its best value, a parameter has no slope, and would look
 * like one with no effect. So it also gets some long steps, until the cases show that it matters. They reach at least
 * as far as its default, to which it would otherwise return untested.
 */
export function pairsAround(
  { space, defaults }: Search,
  surface: Surface,
  best: Point,
  pairs: number,
  cases: number,
  random: Random,
): Point[] {
  const pairOn = space.map((dimension, axis): ((share: number) => number[]) => {
    if ("choices" in dimension) {
      const draw = choiceDrawer(surface, best, axis, dimension.choices.length, random);
      return () => new Array(2).fill(draw());
    }
    const matters = surface.process.evidenceFor(axis) > ENOUGH_EVIDENCE;
    const step = stepAlong(surface, best, axis, cases);
    const middle = Math.max(step / 2, Math.min(1 - step / 2, best[axis]));
    const [usual] = encode([dimension], defaults);
    const probe = Math.max(PROBE_LENGTH, usual < 0 ? 0 : Math.abs(usual - middle) / step);
    const lengthAt = matters
      ? (rank: number): number => 0.4 + 0.95 * rank
      : (rank: number): number => (rank > 1 - PROBE_SHARE ? probe : 1.4 * rank);
    return (share) => {
      const way = step * Math.sign(share - 0.5) * lengthAt(Math.abs(2 * share - 1));
      return [way, -way].map((each) => Math.max(0, Math.min(1, middle + each)));
    };
  });
  return spreadEvenly(pairs, space.length, random).flatMap((shares) => {
    const ends = shares.map((share, axis) => pairOn[axis](share));
    return [0, 1].map((side) => {
      const point = ends.map((pair) => pair[side]);
      // Some settings must pass a sharp edge, to show where it is.
      return madeSafe(surface, best, point, MOST_LOG_ODDS + 4.5 * random.next());
    });
  });
}
