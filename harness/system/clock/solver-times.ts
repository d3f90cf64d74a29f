/** Turns the real time that a program took into the time by its own clock. */

import type { PlainClockCause } from "../../model/case.ts";
import type { Limits } from "../../model/limits.ts";
import type { ProgramClock } from "./program-clock.ts";

const [CROWDED_MS, CROWDED_SHARE] = [20, 0.03];
/**
 * This much of a solver's start and end, before its first reading and after its last, is slowed by at most this
 * factor. Otherwise one that stops just in time would get TLE at a large slowdown, for starting Python.
 */
const [MOST_OUTSIDE_MS, MOST_OUTSIDE_FACTOR] = [200, 2];

export interface SolverTimes {
  /** By the solver's clock. */
  timeMs: number;
  /** How long the solver was ready but had no core, in real time. */
  waitedMs: number;
  /** Set if it had seedbed's clock. `leftOutMs` is real time. */
  clock?: { factor: number; leftOutMs: number; wasRead: boolean };
  /** Set if it had seedbed's clock, but did not go by it. */
  plainClock?: PlainClockCause;
}

/** A fair time is never less than the CPU time, if the real time is not. */
export function solverTimes(
  seen: Record<"realMs" | "cpuMs" | "waitedMs", number>,
  limits: Limits,
  clock: ProgramClock | null,
): SolverTimes {
  const { realMs } = seen;
  const { slowdown: factor = 1 } = limits;
  const found = clock?.report();
  const idleMs = Math.max(0, realMs - seen.cpuMs);
  const waitedMs = Math.min(idleMs, Math.max(seen.waitedMs, found?.waitedMs ?? 0));
  if (found === undefined) return { timeMs: realMs, waitedMs };
  const leftOutMs = limits.clock === "fair" ? waitedMs : 0;
  const ownMs = realMs - leftOutMs;
  const spanMs = factor > MOST_OUTSIDE_FACTOR ? (clock?.spanMs() ?? null) : null;
  const outsideMs =
    spanMs === null ? 0 : Math.max(0, Math.min(MOST_OUTSIDE_MS, ownMs - spanMs / factor));
  // Its processes have waited for each other, which they would do on the judge too.
  const isCrowded = found.waitedMs > idleMs + CROWDED_MS + CROWDED_SHARE * realMs;
  const causes: [boolean, PlainClockCause][] = [
    [isCrowded, "processes"],
    [found.hasTimer, "timer"],
    [!found.wasLoaded, "static"],
  ];
  return {
    // Short waits are in the solver's readings, and only the count at its end leaves them out.
    timeMs: Math.max(spanMs ?? 0, ownMs * factor - outsideMs * (factor - MOST_OUTSIDE_FACTOR)),
    waitedMs: isCrowded ? found.waitedMs : waitedMs,
    clock: { factor, leftOutMs, wasRead: found.wasRead },
    plainClock: causes.find(([applies]) => applies)?.[1],
  };
}
