import { expect, it } from "vitest";
import { debugLimitMs } from "../../harness/operations/debug/time-limit.ts";
import { renderDebug } from "../../harness/views/debug.ts";

it.each([
  ["TLE", 2000, 20_000],
  ["TLE", 100, 10_000],
  ["TLE", 3_600_000, 600_000],
  ["RE", 2000, 600_000],
  ["WA", 100, 600_000],
])("debug gives a %s case with a limit of %i ms up to %i ms", (verdict, limitMs, expected) => {
  expect(debugLimitMs(verdict, limitMs)).toBe(expected);
});

it("does not blame luck if a TLE case ends in the longer time", () => {
  const result = { verdict: "OK", score: 5 };
  expect(renderDebug({ path: "followed", seed: "0", before: "TLE", result, faults: [] })).toContain(
    "too slow but not stuck",
  );
});
