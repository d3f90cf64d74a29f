import { expect, it } from "vitest";
import { debugLimitMs } from "../../harness/operations/debug/time-limit.ts";

it.each([
  ["TLE", 2000, 20_000],
  ["TLE", 100, 10_000],
  ["TLE", 3_600_000, 600_000],
  ["RE", 2000, 600_000],
  ["WA", 100, 600_000],
])("debug gives a %s case with a limit of %i ms up to %i ms", (verdict, limitMs, expected) => {
  expect(debugLimitMs(verdict, limitMs)).toBe(expected);
});
