/** Which printed scores mean a wrong answer. */

import type { Objective } from "../../contracts/index.ts";

/** The config's `invalid_score`. `none` says that every score is legal. */
export type InvalidScore = number | "none";

export interface ScoreRules {
  objective: Objective;
  invalidScore?: InvalidScore;
}

/** Tools give 0 or -1 to a wrong answer. When minimising, that would win, so it is legal only if the config says so. */
export function meansWrongAnswer(score: number, { objective, invalidScore }: ScoreRules): boolean {
  if (!Number.isFinite(score) || score === invalidScore) return true;
  return objective === "min" && invalidScore !== "none" && score <= Math.min(0, invalidScore ?? 0);
}

export function whyWrongAnswer(text: string, score: number, rules: ScoreRules): string {
  const start = `the score is ${text}, which means a wrong answer`;
  return Number.isFinite(score) && score !== rules.invalidScore
    ? `${start} when minimising. If it is legal, write invalid_score = "none" under [problem]`
    : start;
}
