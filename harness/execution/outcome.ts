import type { Profiler } from "node:inspector";
import type { Metrics, Trace } from "../../contracts/index.ts";
import type { CaseResult, Limits, Verdict } from "../store/format.ts";
import { EMPTY, type Payload } from "../store/payload.ts";

export interface Failure {
  verdict: Exclude<Verdict, "OK">;
  message: string;
}

/** A score as a program printed it, and the rest of what it said. */
export interface Claim {
  text: string;
  remark: string;
}

/** What a solver did with one input, before any judging. */
export interface Attempt {
  failure: Failure | null;
  output: Payload;
  /** All of the log, of which the ends are stored. */
  log: Payload;
  timeMs: number | null;
  cpuMs?: number | null;
  /** The limit that it ran under. */
  timeLimitMs?: number;
  memoryMb: number | null;
  metrics: Metrics;
  trace?: Trace;
  profile?: Profiler.Profile;
  /** What a tester, or one of the solver's own pahcer steps, made of the answer. */
  claim?: Claim;
}

/** An answer with nothing known of how it was made. */
export function bareAttempt(output: Payload): Attempt {
  return { failure: null, output, log: EMPTY, timeMs: null, memoryMb: null, metrics: {} };
}

/** A judged case. Payloads in files last only until the callback that is given them returns. */
export interface Outcome {
  result: CaseResult;
  /** Null if the solver gave no answer. */
  output: Payload | null;
  log: Payload;
  profile?: Profiler.Profile;
}

export function outOfMemory(limitMb: number): Failure {
  return { verdict: "MLE", message: `ran out of memory; the limit is ${limitMb} MB` };
}

/** The kill comes well after the limit, so that an overrun shows its true time. */
export function killAfterMs(timeLimitMs: number): number {
  return 1.5 * timeLimitMs + 200;
}

/**
 * The limit that a solver broke, if any. It outranks how the solver ended, since a broken limit is
 * often the cause of a crash.
 */
export function brokenLimit(
  limits: Limits,
  used: { timeMs: number; memoryMb: number | null; outputBytes: number; stopped: boolean },
): Failure | null {
  const verb = used.stopped ? "was stopped at" : "took";
  if (used.memoryMb !== null && used.memoryMb > limits.memoryMb) {
    const message = `${verb} ${Math.ceil(used.memoryMb)} MB; the limit is ${limits.memoryMb} MB`;
    return { verdict: "MLE", message };
  }
  if (used.outputBytes > limits.outputMb * 2 ** 20) {
    return { verdict: "OLE", message: `wrote more than the limit of ${limits.outputMb} MB` };
  }
  if (used.timeMs > limits.timeMs) {
    const message = `${verb} ${Math.ceil(used.timeMs)} ms; the limit is ${limits.timeMs} ms`;
    return { verdict: "TLE", message };
  }
  return null;
}
