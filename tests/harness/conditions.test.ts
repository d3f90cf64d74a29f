import { expect, it } from "vitest";
import { conditionWarnings } from "../../harness/views/conditions.ts";
import { warningsOf } from "../../harness/views/warnings.ts";
import { fakeRun } from "../support/runs.ts";

function timed(figures, header = {}) {
  const run = fakeRun([1, 2, 3], header);
  for (const record of run.cases) Object.assign(record, { timeMs: 900, ...figures });
  return run;
}

function fair(figures) {
  const run = timed(figures);
  return { ...run, header: { ...run.header, limits: { ...run.header.limits, clock: "fair" } } };
}

it("a comparison warns when jobs or clocks differed, with the remedy", () => {
  expect(conditionWarnings([timed({}), timed({})])).toEqual([]);
  expect(conditionWarnings([timed({}), timed({}, { jobs: 2 })])).toEqual([
    expect.stringMatching(/had --jobs 1, .* had --jobs 2\. Give each the same --jobs/),
  ]);
  expect(conditionWarnings([fair({}), fair({ plainClock: "static" })])).toEqual([
    expect.stringMatching(/only \w+ had the wall clock/),
  ]);
});

it("conditions do not matter under a step budget", () => {
  const limits = { timeMs: 60_000, memoryMb: 256, outputMb: 128, steps: 100 };
  expect(conditionWarnings([timed({}, { limits }), timed({}, { limits, jobs: 2 })])).toEqual([]);
});

it("waiting for a core is blamed on the machine, but only on the wall clock", () => {
  const [warning] = warningsOf([timed({ timeMs: 980, waitedMs: 755 })]);
  expect(warning).toMatch(/machine was busy.*77%/);
  expect(warning).not.toContain("stop the search earlier");
  expect(warningsOf([fair({ waitedMs: 2000 })])).toEqual([]);
});
