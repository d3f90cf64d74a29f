import fc from "fast-check";
import stringWidth from "string-width";
import { describe, expect, it } from "vitest";
import { rank } from "../../harness/index.ts";
import { standings, summarise } from "../../harness/statistics/summary.ts";
import { LogBuffer } from "../../harness/system/processes/log-buffer.ts";
import { casesCsv } from "../../harness/views/csv.ts";
import { renderRuns } from "../../harness/views/runs-table.ts";
import { renderTable } from "../../harness/views/table.ts";
import { warningsOf } from "../../harness/views/warnings.ts";
import { fakeRun } from "../support/runs.ts";

describe("a summary", () => {
  it("counts a failure as 0 when maximising, and leaves out a failed judge", () => {
    expect(summarise(fakeRun([10, null, 20, "JE"]))).toMatchObject({
      total: 30,
      mean: 10,
      worst: 0,
      failures: { WA: 1, JE: 1 },
    });
  });

  it("never lets a failure improve a mean", () => {
    expect(summarise(fakeRun([10, null], { objective: "min" })).mean).toBeNull();
    expect(summarise(fakeRun([-10, null])).mean).toBeNull();
    expect(summarise(fakeRun([10, 30], { objective: "min" }))).toMatchObject({
      mean: 20,
      worst: 30,
    });
  });
});

describe("standings", () => {
  it("are relative to the best on each shared seed, and a tie is no win", () => {
    expect(standings([fakeRun([10, 5, 0, null, 99]), fakeRun([5, 10, 0, 8])])).toEqual({
      shared: 4,
      standings: [
        { relative: 2.5 / 4, wins: 1 },
        { relative: 3.5 / 4, wins: 2 },
      ],
    });
  });

  it("follow the objective, and refuse negative scores", () => {
    const low = [fakeRun([10], { objective: "min" }), fakeRun([40], { objective: "min" })];
    expect(standings(low).standings.map(({ relative }) => relative)).toEqual([1, 0.25]);
    expect(standings([fakeRun([-1]), fakeRun([2])]).standings[1]).toEqual({
      relative: null,
      wins: 1,
    });
  });

  it("do not pair two different inputs of one seed", () => {
    const [a, b] = [fakeRun([1, 2]), fakeRun([1, 2])];
    b.cases[0].inputHash = "another";
    expect(standings([a, b]).shared).toBe(1);
  });
});

it("the best run is not one that had a single lucky seed", () => {
  const runs = [
    fakeRun([5, 5, 5, 5]),
    fakeRun([6, 6, 6, 6]),
    fakeRun([900]),
    fakeRun([900], { first: 77 }),
  ];
  expect(rank(runs).ranked[0].run).toBe(runs[1]);
});

it("the table fits 100 columns, whatever the names and scores", () => {
  const label = fc.string({
    unit: fc.constantFrom("a", "幅", ",", "="),
    minLength: 1,
    maxLength: 150,
    size: "max",
  });
  const score = fc.option(fc.double({ min: -1e18, max: 1e18, noNaN: true }));
  fc.assert(
    fc.property(label, fc.array(score, { minLength: 12, maxLength: 12 }), (name, scores) => {
      const header = { id: "abcdef", label: name, note: name, metrics: (n) => ({ n }) };
      const runs = [
        fakeRun(scores, header),
        fakeRun(
          scores.map((value) => value ?? 1),
          header,
        ),
      ];
      expect(Math.max(...renderRuns(runs).split("\n").map(stringWidth))).toBeLessThanOrEqual(100);
    }),
    { numRuns: 20 },
  );
});

it("a solver's name is not wrapped inside a number", () => {
  const columns = [{ title: "solver", kind: "text" }, { title: "x".repeat(85) }];
  const names = ["main:T1=30000", "main:T1=300000,width=12"];
  const rows = names.map((name) => [name, ""]);
  expect(renderTable(columns, rows).split("\n").slice(2, -1)).toEqual([
    "main:T1=30000",
    "main:T1=",
    "300000,width=",
    "12",
  ]);
});

it("users' text stays text in a terminal and in a spreadsheet", () => {
  const run = fakeRun([-5], { label: "=cmd()", note: "\x1b[2Jgone" });
  expect(renderRuns([run])).not.toContain("\x1b");
  expect([...casesCsv([run])][1]).toContain(",'=cmd(),1000,0,OK,-5,");
});

it("warns, with a remedy, near a limit and with too many jobs", () => {
  const run = fakeRun([1, 1]);
  expect(warningsOf([run])).toEqual([]);
  Object.assign(run.cases[1], { timeMs: 970, memoryMb: 240 });
  run.header.jobs = 8;
  expect(warningsOf([run])).toEqual([
    expect.stringContaining("Use --jobs 2"),
    expect.stringMatching(/time limit \(seed 1: 970ms\).*stop the search earlier/),
    expect.stringMatching(/memory limit.*fewer states/),
  ]);
});

it("a long log keeps its start and its end", () => {
  const log = new LogBuffer();
  for (let line = 0; line < 100_000; line++) log.add(Buffer.from(`${String(line).padStart(9)}\n`));
  const text = log.bytes().toString();
  expect(text).toMatch(/^ +0\n[\s\S]*\[… 737856 bytes left out …\][\s\S]* 99999\n$/);
});
