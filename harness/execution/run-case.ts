import type { Judgement } from "../../contracts/index.ts";
import { type Contest, type Input, JudgeError } from "../problems/contest.ts";
import { dataLines } from "../problems/printed.ts";
import type { CaseResult } from "../store/format.ts";
import { EMPTY } from "../store/payload.ts";
import type { Contestant } from "./contestant.ts";
import type { Case } from "./executor.ts";
import type { Lane } from "./lane.ts";
import { endsOf } from "./log-buffer.ts";
import type { Attempt, Failure, Outcome } from "./outcome.ts";

export type Ruling = Pick<CaseResult, "verdict" | "score" | "message" | "metrics">;

function judgeFailure(error: unknown): Failure {
  if (error instanceof JudgeError) return { verdict: "JE", message: error.message };
  throw error;
}

function tenths(value: number | null): number | null {
  return value === null ? null : Math.round(value * 10) / 10;
}

export async function rule(
  contest: Contest,
  input: Input,
  attempt: Attempt,
  lane: Lane,
): Promise<Ruling> {
  if (attempt.failure !== null) return { ...attempt.failure, score: null, metrics: {} };
  let judgement: Judgement;
  try {
    judgement = await contest.judge(input, attempt, lane);
  } catch (error) {
    return { ...judgeFailure(error), score: null, metrics: {} };
  }
  const { metrics = {} } = judgement;
  return judgement.ok
    ? { verdict: "OK", score: judgement.score, message: null, metrics }
    : { verdict: "WA", score: null, message: judgement.reason, metrics };
}

/** The outcome of a case whose input could not be made. */
export function withoutInput(seed: string, error: unknown): Outcome {
  const { verdict, message } = judgeFailure(error);
  const unknown = { score: null, timeMs: null, cpuMs: null, memoryMb: null };
  const result = { seed, verdict, ...unknown, metrics: {}, message, inputHash: null };
  return { result, output: null, log: EMPTY };
}

/** Solves and judges one input. */
export async function runCase(
  item: Case,
  input: Input,
  { contest, contestant }: { contest: Contest; contestant: Contestant },
  lane: Lane,
): Promise<Outcome> {
  const attempt = await contestant(item, input, lane);
  attempt.timeLimitMs = item.task.limits.timeMs;
  const { verdict, score, message, metrics } = await rule(contest, input, attempt, lane);
  const trusted = { ...input.metrics, ...metrics };
  const result: CaseResult = {
    seed: item.seed,
    verdict,
    score,
    timeMs: attempt.timeMs === null ? null : Math.round(attempt.timeMs * 1000) / 1000,
    cpuMs: attempt.cpuMs ?? null,
    memoryMb: tenths(attempt.memoryMb),
    // The problem's figures come first, and no solver can overwrite them.
    metrics: { ...trusted, ...dataLines(attempt.log), ...attempt.metrics, ...trusted },
    message,
    inputHash: input.hash,
    trace: attempt.trace,
  };
  const answered = attempt.failure === null || attempt.output.length > 0;
  return {
    result,
    output: answered ? attempt.output : null,
    log: endsOf(attempt.log),
    profile: attempt.profile,
  };
}
