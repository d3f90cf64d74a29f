/** The one definition of each scale. */

import type { Objective } from "../../contracts/index.ts";
import type { ExactScore } from "../model/counted-cases.ts";
import { UsageError } from "../model/errors.ts";
import type { Scale } from "../model/scale.ts";
import type { Score } from "./scores.ts";
import { order } from "./scores.ts";

/** For each score, the share of the other scores that it beats. A tie counts as half. */
export function rankShares(objective: Objective, scores: readonly ExactScore[]): number[] {
  const sorted = [...scores].sort((a, b) => order(objective, a, b));
  const places = new Map<ExactScore, [number, number]>();
  sorted.forEach((score, place) => {
    places.set(score, [places.get(score)?.[0] ?? place, place]);
  });
  return scores.map((score) => {
    const [first, last] = places.get(score) ?? [0, 0];
    return scores.length === 1 ? 1 : (first + last) / 2 / (scores.length - 1);
  });
}

/**
 * Whether a score replaces the best one of its seed. NaN stands for no score. When minimising, the
 * best is the lowest score other than 0, as on Topcoder: against a best of 0, every other run would get 0.
 */
export function beatsBest(maximising: boolean, score: number, best: number): boolean {
  if (Number.isNaN(best)) return !Number.isNaN(score);
  if (maximising) return score > best;
  return best === 0 ? score > 0 || score < 0 : score < best && score !== 0;
}

export function bestOf(objective: Objective, scores: readonly Score[]): Score {
  let best = Number.NaN;
  for (const score of scores)
    if (score !== null && beatsBest(objective === "max", score, best)) best = score;
  return Number.isNaN(best) ? null : best;
}

/** A score as a share of the best one, from 0 to 1. Neither may be negative. */
export function shareOfBest(maximising: boolean, score: number, best: number): number {
  if (score === best) return 1;
  return Math.min(1, maximising ? score / best : best / score);
}

/** From 0 to 1. A failure is 0. NaN if a score is negative, because the ratio then has no meaning. */
export function relativeScore(objective: Objective, score: Score, best: Score): number {
  if (score === null || best === null) return 0;
  return score < 0 || best < 0 ? Number.NaN : shareOfBest(objective === "max", score, best);
}

const hasMeaning = (scale: Scale, least: number): boolean =>
  !((scale === "relative" && least < 0) || (scale === "log" && least <= 0));

/** Whether a failure counts as 0 on the scale. `least` is the lowest score. */
export function failureIsZero(scale: Scale, objective: Objective, least: number): boolean {
  return scale === "relative" || (scale === "raw" && objective === "max" && least >= 0);
}

/**
 * The wanted scale, if it has a value for every case. Otherwise the relative scale, or ranks if a
 * score is negative. `least` is the lowest score, and `failed` says whether a case has none.
 * If no scale is set, the relative one is wanted, or the raw one if a score is negative.
 */
export function nearestScale(
  set: Scale | undefined,
  objective: Objective,
  least: number,
  failed: boolean,
): Scale {
  const wanted = set ?? (least < 0 ? "raw" : "relative");
  const hasFailureValue = wanted === "rank" || failureIsZero(wanted, objective, least);
  if (hasMeaning(wanted, least) && (!failed || hasFailureValue)) return wanted;
  return least < 0 ? "rank" : "relative";
}

export function leastOf(scores: readonly Score[]): number {
  return scores.reduce<number>(
    (low, score) => Math.min(low, score ?? low),
    Number.POSITIVE_INFINITY,
  );
}

export function scaleFor(
  set: Scale | undefined,
  objective: Objective,
  scores: readonly Score[],
): Scale {
  return nearestScale(set, objective, leastOf(scores), scores.includes(null));
}

/**
 * Whether a failure would replace the scale with another. A run that fails then comes after every
 * run that does not, since otherwise it could gain by the change of scale.
 */
export function failuresComeLast(
  set: Scale | undefined,
  objective: Objective,
  least: number,
): boolean {
  return nearestScale(set, objective, least, true) !== nearestScale(set, objective, least, false);
}

/** Refuses scores that the scale has no meaning for. */
export function checkScale(wanted: Scale, scores: readonly Score[]): void {
  const least = leastOf(scores);
  if (hasMeaning(wanted, least)) return;
  throw new UsageError(
    `the ${wanted} scale has no meaning for the score ${least}; use --scale raw or rank`,
  );
}

/** One seed's scores as values on a scale. `known` is the best score that other runs have on that seed. */
export function onScale(
  scale: Scale,
  objective: Objective,
  exact: readonly ExactScore[],
  known: Score = null,
): number[] {
  if (scale === "rank") return rankShares(objective, exact);
  const scores = exact.map((score) => (score === null ? null : Number(score)));
  if (scale !== "relative")
    return scores.map((score) => (scale === "log" ? Math.log(score ?? 1) : (score ?? 0)));
  const best = bestOf(objective, known !== null && known >= 0 ? [known, ...scores] : scores);
  return scores.map((score) => relativeScore(objective, score, best));
}

/** +1 if a higher value is better on that scale, and −1 if a lower one is. */
export function direction(scale: Scale, objective: Objective): number {
  return objective === "max" || scale === "relative" || scale === "rank" ? 1 : -1;
}
