import type { Profiler } from "node:inspector";
import type { Metrics, Trace } from "../../../contracts/index.ts";
import type { Call } from "../../solvers/call.ts";
import type { Limits } from "../../store/format.ts";
import type { Failure } from "../outcome.ts";

/** What to do with a module once it has loaded. */
export type Job =
  | { kind: "describe" }
  /** A method of a problem; the result is null if it has none of that name. */
  | { kind: "call"; method: "generate" | "measure" | "score" | "draw" | "animate"; args: unknown[] }
  | ({ kind: "solve"; profile: boolean } & Call);

export interface Request {
  /** The script's hash, and its code if this process has not been sent it yet. */
  script: string;
  code?: string;
  job: Job;
  limits: Limits;
}

/** What a module's default export holds: the names of its functions, and its plain values. */
export interface Exports {
  functions: string[];
  values: Record<string, unknown>;
}

export interface Reported {
  metrics: Metrics;
  trace?: Trace;
}

/** What the worker thread hands to its process's main thread. */
export interface Work extends Reported {
  value: unknown;
  /** What was thrown, if anything. */
  error?: { text: string; stack: string };
  timeMs: number;
  outputBytes: number;
  profile?: Profiler.Profile;
  /** Whether the job left timers or global variables behind that the next one could meet. */
  untidy: boolean;
}

export interface Reply extends Pick<Work, "value" | "timeMs" | "metrics" | "trace" | "profile"> {
  failure: Failure | null;
  stack?: string;
  memoryMb: number | null;
  /** Whether the process is unfit for another job. */
  spent: boolean;
}
