import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compare, rank } from "../../harness/index.ts";
import { fakeRun } from "../support/runs.ts";

const SEEDS = 24;
/** Small steady gains, wild scores and failures are what change a test's mind. */
const scoresOf = (count) =>
  fc
    .record({
      level: fc.integer({ min: 95, max: 110 }),
      noise: fc.constantFrom(0, 1, 30),
      cases: fc.array(
        fc.tuple(
          fc.integer({ min: 0, max: 100 }),
          fc.oneof(
            { weight: 30, arbitrary: fc.constant(1) },
            fc.constantFrom(0.01, 0.3, 3, 100, null),
          ),
        ),
        { minLength: count, maxLength: count },
      ),
    })
    .map(({ level, noise, cases }) =>
      cases.map(([luck, factor], seed) =>
        factor === null
          ? null
          : Math.ceil((100 * level + noise * luck) * factor * (1 + (seed % 3))),
      ),
    );

/** Some runs, and the same with one passed case of the last turned into a failure. */
const contests = (sizes) =>
  fc
    .record({
      rows: fc.array(
        fc.constantFrom(...sizes).chain((count) => scoresOf(count)),
        { minLength: 2, maxLength: 4 },
      ),
      objective: fc.constantFrom("max", "min"),
      scale: fc.constantFrom(undefined, "raw", "relative", "rank", "log"),
      place: fc.nat(),
      seed: fc.nat(),
      verdict: fc.constantFrom("WA", "TLE", "MLE", "OLE", "RE", "JE"),
      hasInput: fc.boolean(),
    })
    .map(({ rows, objective, scale, place, seed, verdict, hasInput }) => {
      const before = rows.map((scores) => fakeRun(scores, { objective }));
      const at = place % rows.length;
      const passed = before[at].cases.filter(({ score }) => score !== null);
      const cases = before[at].cases.map((record) =>
        record === passed[seed % passed.length]
          ? {
              ...record,
              verdict,
              score: null,
              inputHash: verdict === "JE" && !hasInput ? null : record.inputHash,
            }
          : record,
      );
      return { before, after: before.with(at, { ...before[at], cases }), at, scale };
    });

describe("turning a passed case into a failure", () => {
  it.each([
    ["the same seeds", [SEEDS]],
    ["more seeds or fewer", [10, SEEDS, 60]],
  ])("never raises a run's rank, or makes it the best, among runs with %s", (_, sizes) => {
    fc.assert(
      fc.property(contests(sizes), ({ before, after, at, scale }) => {
        const [old, now] = [before, after].map((runs) => {
          const { ranked, needsScale } = rank(runs, { scale });
          const place = ranked.find(({ run }) => run === runs[at]).rank;
          return { place, isBest: ranked[0].run === runs[at] && !needsScale };
        });
        expect(now.place).toBeGreaterThanOrEqual(old.place);
        expect(now.isBest && !old.isBest).toBe(false);
      }),
      { numRuns: 150 },
    );
  });

  it("never makes a run better, whether it is the baseline or not", () => {
    fc.assert(
      fc.property(contests([6, SEEDS]), ({ before, after, at, scale }) => {
        const other = before[at === 0 ? 1 : 0];
        const conclusions = (run) => [
          compare([other, run], { scale })[0].conclusion === "better",
          compare([run, other], { scale })[0].conclusion === "worse",
        ];
        const [old, now] = [before[at], after[at]].map(conclusions);
        expect(now[0]).toBe(now[1]);
        expect(now[0] && !old[0]).toBe(false);
      }),
      { numRuns: 300 },
    );
  });
});

const steady = (level, ...first) => [
  ...first,
  ...Array.from({ length: 20 - first.length }, (_, seed) => level + seed),
];

it("a steady gain is not hidden by one seed on which only the baseline failed", () => {
  const [comparison] = compare([fakeRun(steady(1000, null)), fakeRun(steady(1010, 1000))]);
  expect(comparison).toMatchObject({ conclusion: "better", wins: 20 });
  expect(comparison.ci[0]).toBeGreaterThan(0);
});

it("a lead that needs JE cases to be left out decides nothing, for either run", () => {
  const lucky = fakeRun(steady(1010, "JE", "JE", "JE"));
  const sound = fakeRun(steady(1000, 1000, 1000, 1000));
  expect(compare([sound, lucky])[0]).toMatchObject({ conclusion: "undecided", doubt: "unjudged" });
  expect(rank([sound, lucky]).ranked[0].run).toBe(sound);
});

it("when minimising on the raw scale, one run's failure does not change the order of the others", () => {
  const low = { objective: "min" };
  const runs = [fakeRun([1000, 10], low), fakeRun([900, 20], low), fakeRun([1, null], low)];
  expect(rank(runs, { scale: "raw" }).ranked).toMatchObject([
    { run: runs[1], scale: "raw", value: 460 },
    { run: runs[0], scale: "raw", value: 505 },
    { run: runs[2], scale: "relative", value: 0.5 },
  ]);
});
