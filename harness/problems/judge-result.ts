import type { Judgement } from "../../contracts/index.ts";
import type { CaseResult, Failure } from "../model/case.ts";
import { JudgeError } from "../model/errors.ts";
import type { Attempt, Input } from "../programs/attempt.ts";
import type { JobSlot } from "../system/job-slot.ts";
import type { OpenProblem } from "./problem.ts";

export type JudgeResult = Pick<
  CaseResult,
  "verdict" | "score" | "message" | "metrics" | "toolFailed"
>;

/** A `JudgeError` as a JE. Any other error is thrown again. */
export function judgeFailure(error: unknown): Failure {
  if (error instanceof JudgeError) return { verdict: "JE", message: error.message };
  throw error;
}

/** The verdict and the score of an attempt. */
export async function judgeAttempt(
  problem: OpenProblem,
  input: Input,
  attempt: Attempt,
  slot: JobSlot,
): Promise<JudgeResult> {
  if (attempt.failure !== null) return { ...attempt.failure, score: null, metrics: {} };
  let judgement: Judgement;
  try {
    judgement = await problem.judge(input, attempt, slot);
  } catch (error) {
    return { ...judgeFailure(error), toolFailed: true, score: null, metrics: {} };
  }
  const { metrics = {} } = judgement;
  return judgement.ok
    ? { verdict: "OK", score: judgement.score, message: null, metrics }
    : { verdict: "WA", score: null, message: judgement.reason, metrics };
}
