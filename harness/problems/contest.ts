import type { Judgement, Metrics } from "../../contracts/index.ts";
import type { Lane } from "../execution/lane.ts";
import type { Attempt } from "../execution/outcome.ts";
import type { Payload } from "../store/payload.ts";

export interface Input {
  readonly seed: string;
  readonly data: Payload;
  /** Null where the input is never seen, as when a tester makes it from the seed. */
  readonly hash: string | null;
  readonly metrics: Metrics;
}

/**
 * A problem as the harness uses it, wherever its generator and scorer run. A method that throws a
 * `JudgeError` makes its case JE.
 */
export interface Contest {
  input(seed: string, lane: Lane): Promise<Input>;
  /** An input from elsewhere, such as a file or the store. */
  adopt(seed: string, data: Buffer, lane: Lane): Promise<Input>;
  judge(input: Input, attempt: Attempt, lane: Lane): Promise<Judgement>;
  /** An SVG or HTML picture by the contest's own code, which a page must keep in a sandbox. */
  picture?(input: Input, output: Payload, lane: Lane): Promise<string | undefined>;
  /** A picture of an answer for a terminal, if the problem can draw one. */
  draw?(input: Input, output: Payload, colour: boolean, lane: Lane): Promise<string | undefined>;
}

/** The generator or the scorer failed, through no fault of the solver. */
export class JudgeError extends Error {
  override name = "JudgeError";
}
