import type { Judgement } from "../../contracts/index.ts";
import type { Attempt, Input } from "../programs/attempt.ts";
import type { Payload } from "../system/files/payload.ts";
import type { JobSlot } from "../system/job-slot.ts";
import type { JudgeWatch } from "./judge-version.ts";

/**
 * A problem that is ready to make inputs and judge answers, wherever its generator and scorer run.
 * A method that throws a `JudgeError` makes its case JE.
 */
export interface OpenProblem {
  input(seed: string, slot: JobSlot): Promise<Input>;
  /** Wraps bytes that come from somewhere else, such as a file or the store. */
  inputFrom(seed: string, data: Buffer, slot: JobSlot): Promise<Input>;
  judge(input: Input, attempt: Attempt, slot: JobSlot): Promise<Judgement>;
  /** Set if the judge has files of its own. */
  watch?: JudgeWatch;
  /** An SVG or HTML picture made by the contest's own code. A page must keep it in a sandbox. */
  picture?(input: Input, output: Payload, slot: JobSlot): Promise<string | undefined>;
  /** A picture of an answer for a terminal, if the problem can draw one. */
  draw?(input: Input, output: Payload, colour: boolean, slot: JobSlot): Promise<string | undefined>;
}
