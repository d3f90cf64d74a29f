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

export interface Reply extends Reported {
  value: unknown;
  failure: Failure | null;
  /** Of what was thrown, if anything. */
  stack?: string;
  timeMs: number;
  memoryMb: number | null;
  profile?: Profiler.Profile;
  /** Whether the process is unfit for another job. */
  spent: boolean;
}
