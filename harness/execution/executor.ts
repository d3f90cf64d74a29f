import type { Task } from "../store/format.ts";
import type { Outcome } from "./outcome.ts";

export interface Case {
  readonly task: Task;
  readonly seed: string;
  readonly profile?: boolean;
  /** Receives the solver's log as it is written. */
  readonly onLog?: (chunk: Buffer) => void;
}

/** Where cases run: case in, outcome out. */
export interface Executor {
  /**
   * Runs cases, in about their order, and calls `done` once for each. A group holds the cases of
   * one seed, which must stay on one machine. Once `signal` aborts or `done` throws, cases under way
   * are ended and `done` is not called again.
   */
  run<Item extends Case>(
    groups: Iterable<Item[]>,
    done: (item: Item, outcome: Outcome) => void,
    signal: AbortSignal,
  ): Promise<void>;
  /** Ends every process that was started. */
  close(): Promise<void>;
}
