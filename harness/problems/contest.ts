import type { Judgement, Metrics } from "../../contracts/index.ts";
import type { Lane } from "../execution/lane.ts";
import type { Attempt } from "../execution/outcome.ts";
import type { Payload } from "../store/payload.ts";

export interface Input {
  readonly seed: string;
  readonly data: Payload;
  readonly hash: string;
  readonly metrics: Metrics;
}

/**
 * A problem as the harness uses it, wherever its generator and scorer run. A method that throws a
 * `JudgeError` makes its case JE.
 */
export interface Contest {
  input(seed: string, lane: Lane): Promise<Input>;
  judge(input: Input, attempt: Attempt, lane: Lane): Promise<Judgement>;
}

/** The generator or the scorer failed, through no fault of the solver. */
export class JudgeError extends Error {
  override name = "JudgeError";
}
