/** The cases and scores that statistics count. */

import type { CaseRecord, CaseResult } from "./case.ts";
import { meansWrongAnswer } from "./invalid-score.ts";
import type { Run } from "./run.ts";
import type { ProblemDefinition } from "./task.ts";

/** A score with every digit. A whole number that no double holds is a bigint, and a failure is null. */
export type ExactScore = number | bigint | null;

/** The metric that keeps all the digits of a written score, if a double cannot. */
export function exactMetrics(written: string | number | null): { exactScore?: string } {
  const digits = /^([-+]?\d+)(\.0*)?$/.exec(String(written).trim().replaceAll("_", ""))?.[1];
  return digits === undefined || Number.isSafeInteger(Number(digits)) ? {} : { exactScore: digits };
}

export function exactScore({ score, metrics }: Pick<CaseResult, "score" | "metrics">): ExactScore {
  const digits = metrics.exactScore;
  const isOwn = typeof digits === "string" && Number(digits) === score && /^[-+]?\d+$/.test(digits);
  return isOwn && BigInt(digits) !== BigInt(score) ? BigInt(digits) : score;
}

/** `a` minus `b`, rounded only after the subtraction. */
export function subtract(a: number | bigint, b: number | bigint): number {
  if (typeof a === "number" && typeof b === "number") return a - b;
  const areWhole = [a, b].every((score) => Number.isInteger(Number(score)));
  return areWhole ? Number(BigInt(a) - BigInt(b)) : Number(a) - Number(b);
}

/** A rounded score with what rounding took from it. */
export function withRest(score: number, rest = 0): number | bigint {
  return rest === 0 ? score : BigInt(score) + BigInt(rest);
}

/** A stored score that would be a wrong answer now, as after a correction of the objective, counts as one. */
export function countedCase(record: CaseRecord, problem: ProblemDefinition): CaseRecord {
  const { score } = record;
  const isWrong = problem.kind === "external" && score !== null && meansWrongAnswer(score, problem);
  return isWrong ? { ...record, verdict: "WA", score: null } : record;
}

/** All of a run's cases but JE, which has no score to count. */
export function judged({ header, cases }: Omit<Run, "pending">): CaseRecord[] {
  return cases
    .filter(({ verdict }) => verdict !== "JE")
    .map((record) => countedCase(record, header.problem));
}
