import type { Objective } from "../../contracts/index.ts";
import { UsageError } from "../errors.ts";
import { rankShares } from "./ranking.ts";
import { better, relativeScore, type Score } from "./scores.ts";

export const SCALES = ["raw", "relative", "log", "rank"] as const;
export type Scale = (typeof SCALES)[number];

/** The scale that can be used on some scores: the wanted one, or ranks if it has no place for a failure. */
export function usableScale(wanted: Scale, objective: Objective, scores: Iterable<Score>): Scale {
  let least = Number.POSITIVE_INFINITY;
  let failed = false;
  for (const score of scores) {
    if (score === null) failed = true;
    else least = Math.min(least, score);
  }
  if ((wanted === "relative" && least < 0) || (wanted === "log" && least <= 0)) {
    throw new UsageError(
      `the ${wanted} scale has no meaning for the score ${least}; use --scale raw or rank`,
    );
  }
  const placesFailure =
    wanted === "relative" || (wanted === "raw" && objective === "max" && least >= 0);
  return failed && !placesFailure ? "rank" : wanted;
}

/** One seed's scores on a usable scale. `known` is the best that other runs have on that seed. */
export function onScale(
  scale: Scale,
  objective: Objective,
  scores: readonly Score[],
  known: Score = null,
): number[] {
  if (scale === "rank") return rankShares(objective, scores);
  if (scale !== "relative")
    return scores.map((score) => (scale === "log" ? Math.log(score ?? 1) : (score ?? 0)));
  const best = scores.reduce((a, b) => better(objective, a, b), known);
  return scores.map((score) => relativeScore(objective, score, best));
}

/** +1 if more is better on that scale, −1 if less is. */
export function direction(scale: Scale, objective: Objective): number {
  return objective === "max" || scale === "relative" || scale === "rank" ? 1 : -1;
}
