/** The conditions that cases ran under. */

import type { CaseRecord } from "../model/case.ts";
import type { Run } from "../model/run.ts";
import { largest, sum } from "./scores.ts";

/** The cases whose time was the plain wall time. */
export function plainCases({ header, cases }: Run): CaseRecord[] {
  return cases.filter(
    ({ plainClock }) => header.limits.clock !== "fair" || plainClock !== undefined,
  );
}

/** The share of their time in which the cases waited for a core. */
export function waitedShare(cases: readonly CaseRecord[]): number {
  return (
    sum(cases.map(({ waitedMs }) => waitedMs ?? 0)) /
    (sum(cases.map(({ timeMs }) => timeMs ?? 0)) || 1)
  );
}

/** Whether a run leaves a share of its time limit free. */
export interface MarginCheck {
  margin: number;
  /** The most that a case may take. */
  allowedMs: number;
  /** The seeds that took longer, the slowest first. */
  over: string[];
  maxTimeMs: number | null;
}

export function checkMargin({ header, cases }: Run, margin: number): MarginCheck {
  const allowedMs = (1 - margin) * header.limits.timeMs;
  const over = cases
    .filter(({ timeMs }) => (timeMs ?? 0) > allowedMs)
    .sort((a, b) => (b.timeMs ?? 0) - (a.timeMs ?? 0));
  return {
    margin,
    allowedMs,
    over: over.map(({ seed }) => seed),
    maxTimeMs: largest(cases.map(({ timeMs }) => timeMs)),
  };
}
