import type { Verdict } from "../../model/case.ts";

/** The checks make a program about this many times slower. */
const SLOWER = 10;
const [MIN_MS, MAX_MS] = [10_000, 600_000];

/** How long `debug` lets a case run by default. One that has ended by itself will end again, however slow it is now. */
export function debugLimitMs(verdict: Verdict, runLimitMs: number): number {
  return verdict === "TLE" ? Math.min(MAX_MS, Math.max(MIN_MS, SLOWER * runLimitMs)) : MAX_MS;
}
