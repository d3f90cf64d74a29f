import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compare, rank } from "../../harness/index.ts";
import { historyOf } from "../../harness/model/digest.ts";
import { declareParams } from "../../harness/model/params.ts";
import { listingOf } from "../../harness/statistics/listing.ts";
import { holm, pairedTest, pairsNeeded, signTest } from "../../harness/statistics/paired-test.ts";
import { sweepMatrix } from "../../harness/statistics/sweep-matrix.ts";
import { decode, encode, parseSpace } from "../../harness/tuning/space.ts";
import { sentence } from "../../harness/views/comparison.ts";
import { conditionWarnings } from "../../harness/views/conditions.ts";
import { comparisonMarkdown } from "../../harness/views/markdown.ts";
import { fakeRun } from "../support/runs.ts";

const limited = (timeMs) => ({ limits: { timeMs, memoryMb: 256, outputMb: 128, steps: null } });

describe("against published values", () => {
  it("the paired t-test on Student's sleep data, as R's t.test gives it", () => {
    const { mean, ci, p } = pairedTest([1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4]);
    expect(mean).toBeCloseTo(1.58, 10);
    expect(ci).toEqual([expect.closeTo(0.7001142, 6), expect.closeTo(2.4598858, 6)]);
    expect(p).toBeCloseTo(0.002833, 6);
  });

  it("the sign test is the exact binomial one", () => {
    expect(signTest(8, 2)).toBeCloseTo(112 / 1024, 7);
    expect(pairedTest([3, 3, 3])).toMatchObject({ p: expect.closeTo(0.25, 7), ci: [0, 6] });
  });

  it("Holm's correction multiplies by the tests that remain, and never falls", () => {
    expect(holm([0.01, 0.04, 0.03, 0.005])).toEqual(
      [0.03, 0.06, 0.06, 0.02].map((p) => expect.closeTo(p, 10)),
    );
  });

  it("half a standard deviation needs 32 pairs by the normal formula", () => {
    expect(pairsNeeded({ mean: 1, sd: 2 }, 1)).toBe(32);
  });
});

describe("compare", () => {
  const RAW = { scale: "raw" };
  const BASE = [10, 20, 30, 40, 50, 60, 70, 80];
  const MORE = [12, 21, 33, 42, 51, 63, 72, 81];

  it.each(["raw", "relative", "log", "rank"])("follows the objective on the %s scale", (scale) => {
    const conclusion = (objective) =>
      compare([fakeRun(BASE, { objective }), fakeRun(MORE, { objective })], { scale })[0]
        .conclusion;
    expect([conclusion("max"), conclusion("min")]).toEqual(["better", "worse"]);
  });

  it("gives the mirror image when the runs change places", () => {
    const score = fc.option(fc.nat(50));
    fc.assert(
      fc.property(
        fc.array(fc.tuple(score, score), { minLength: 2 }),
        fc.constantFrom("raw", "relative", "rank"),
        (pairs, scale) => {
          const runs = [0, 1].map((side) => fakeRun(pairs.map((pair) => pair[side])));
          const [[there], [back]] = [runs, runs.toReversed()].map((order) =>
            compare(order, { scale }),
          );
          expect(back).toMatchObject({
            meanDiff: expect.closeTo(-there.meanDiff),
            p: expect.closeTo(there.p),
            wins: there.losses,
          });
        },
      ),
    );
  });

  it("counts a failure against its solver, and drops only what says nothing", () => {
    expect(compare([fakeRun([10, 10, 10]), fakeRun([11, null, "JE"])], RAW)[0]).toMatchObject({
      pairs: 2,
      meanDiff: -4.5,
      dropped: 1,
      worst: [{ seed: "1", score: null }],
    });
    const [low] = compare(
      [fakeRun([10, 10], { objective: "min" }), fakeRun([9, null], { objective: "min" })],
      RAW,
    );
    expect(low).toMatchObject({
      scale: "relative",
      meanDiff: expect.closeTo(-0.45),
      wins: 1,
      losses: 1,
      warnings: [expect.stringContaining("the relative scale is used")],
    });
  });

  it("is relative to the best that any run knows", () => {
    expect(compare([fakeRun([10]), fakeRun([20]), fakeRun([100])])[0].meanDiff).toBeCloseTo(0.1);
  });

  it("refuses other problems, and scores that a scale has no meaning for", () => {
    expect(() => compare([fakeRun([1]), fakeRun([1], { objective: "min" })])).toThrow(
      "different problems",
    );
    expect(() => compare([fakeRun([0]), fakeRun([1])], { scale: "log" })).toThrow(
      "no meaning for the score 0",
    );
    expect(() => compare([fakeRun([-1]), fakeRun([1])], { scale: "relative" })).toThrow(
      "no meaning",
    );
  });

  it("corrects for several runs, and says how many more seeds it wants", () => {
    const runs = [fakeRun(BASE), fakeRun([14, 19, 33, 40, 52, 59, 73, 82])];
    const [alone] = compare(runs, RAW);
    expect(compare([...runs, fakeRun(BASE)], RAW)[0].p).toBeCloseTo(2 * alone.p);
    expect(alone).toMatchObject({ conclusion: "undecided", moreSeeds: 5 });
  });

  it("states the failure rate that is still possible, if that would cancel the gain", () => {
    const gaining = (share, count) => {
      const scores = Array.from({ length: count }, (_, seed) => 100 + seed);
      return compare([fakeRun(scores), fakeRun(scores.map((score) => score * (1 + share)))])[0];
    };
    // With no failure in n seeds, the upper 95% limit is 1 - 0.05^(1/n).
    expect(gaining(0.01, 20)).toMatchObject({
      conclusion: "better",
      possibleFailureRate: expect.closeTo(1 - 0.05 ** (1 / 20), 6),
      cancellingFailureRate: expect.closeTo(0.01 / 1.01, 6),
    });
    expect(gaining(0.5, 20).cancellingFailureRate).toBeNull();
    expect(gaining(0.01, 1000).cancellingFailureRate).toBeNull();
    expect(gaining(-0.01, 20).cancellingFailureRate).toBeNull();
  });

  it("does not forecast from one pair, and explains an interval that the correction overrules", () => {
    const one = [fakeRun([1]), fakeRun([2])];
    expect(compare(one)[0].moreSeeds).toBeNull();
    expect(sentence(one, compare(one)[0])).toContain("+50.0% (won 1, lost 0). Too few seeds");
    const runs = [BASE, [14, 20, 33, 40, 52, 60, 73, 82], BASE, BASE, BASE].map((scores) =>
      fakeRun(scores),
    );
    expect(sentence(runs, compare(runs, RAW)[0])).toMatch(/undecided.*one may just be lucky/);
  });

  it("names a seed that dominates", () => {
    expect(compare([fakeRun(BASE), fakeRun(MORE.with(3, 900))])[0].dominant).toEqual(["3"]);
    expect(compare([fakeRun(BASE), fakeRun(MORE)])[0].dominant).toEqual([]);
  });

  it("groups by a metric, bins a continuous one, and filters", () => {
    const runs = [0, 1].map((lead) =>
      fakeRun(
        Array.from({ length: 40 }, (_, seed) => 9 + lead * (seed % 2)),
        { metrics: (seed) => ({ n: seed % 2, x: seed / 10 }) },
      ),
    );
    const groups = (by) =>
      compare(runs, { by })[0].groups.map(
        ({ group, pairs, conclusion }) => `${group} ${pairs} ${conclusion}`,
      );
    expect(groups("N")).toEqual(["n=0 20 undecided", "n=1 20 better"]);
    expect(groups("x")[3]).toBe("x=3..3.9 10 undecided");
    expect(compare(runs, { where: "n=1 and x<1 or seed>=38" })[0].pairs).toBe(7);
    expect(() => compare(runs, { where: "nn>1" })).toThrow('did you mean "n"');
  });

  it("keeps names as text in Markdown, and warns of unlike machines", () => {
    const runs = [fakeRun(BASE), fakeRun(MORE, { label: "a|<b>" })];
    expect(comparisonMarkdown(runs, compare(runs, RAW))).toContain("| a\\|\\<b\\> | 8 | +1.88 |");
    expect(conditionWarnings(runs)).toEqual([]);
    runs[0].cases[0].workerSpeed = 100;
    runs[1].cases[0].workerSpeed = 150;
    expect(conditionWarnings(runs)).toEqual([expect.stringContaining("on 1 seed")]);
  });
});

it("list ranks like with like; best follows the newest objective, and keeps to the contest's limit", () => {
  const runs = [fakeRun([5, 5]), fakeRun([10, 5]), fakeRun([99, 99], limited(9000))];
  const history = historyOf(runs);
  const { places } = listingOf(history, "relative");
  const bestRun = (some) => rank(some).ranked[0].run;
  expect(history.runs.map((run) => places.get(run))).toMatchObject([
    { rank: 2, value: 0.75 },
    { rank: 1 },
    { rank: 1, of: 1 },
  ]);
  Object.assign(runs[2].cases[0], { timeMs: 8000 });
  runs[2].header.contestTimeMs = 1000;
  expect(bestRun(runs)).toBe(runs[1]);
  expect(bestRun([...runs.slice(0, 2), fakeRun([7, 7], { objective: "min" })])).toBe(runs[0]);
});

it("a sweep never recommends a cell that failed, was truncated or leaves no margin", () => {
  const runs = [
    [1, 2],
    [5, 6],
    [7, 9],
    [20, 21],
    [90, null],
  ].map((scores, width) => fakeRun(scores, { params: { width } }));
  runs[2].cases[0].timeMs = 900;
  runs[3].cases[0].metrics = { truncated: 1 };
  const widths = (mark) =>
    sweepMatrix(runs, ["width"], { margin: 0.2 })
      .filter((cell) => cell[mark])
      .map(({ params }) => params.width);
  expect(["recommended", "best", "truncated", "tied"].map(widths)).toEqual([[1], [2], [3], [0, 1]]);
});

describe("tuning", () => {
  const specs = declareParams({ width: 100, rate: 0.5, mode: "a" });
  const space = parseSpace(specs, ["width=10..5000:log", "rate=0..1", "mode=a,b,c"]);

  it("keeps every point within its space, and of its type", () => {
    fc.assert(
      fc.property(
        fc.array(fc.double({ min: -1, max: 2, noNaN: true }), { minLength: 3, maxLength: 3 }),
        (point) => {
          const params = decode(space, point);
          expect(Number.isInteger(params.width) && params.width >= 10 && params.width <= 5000).toBe(
            true,
          );
          expect(decode(space, encode(space, params))).toEqual(params);
        },
      ),
    );
    expect(decode(space, [0.5, 0.5, 0.5])).toEqual({ width: 218, rate: 0.5, mode: "b" });
  });

  it.each([
    ["width=5..1", "must rise"],
    ["width=0..9:log", "above 0"],
    ["wdth=1..2", '"width"'],
  ])("refuses %s", (text, message) => {
    expect(() => parseSpace(specs, [text])).toThrow(message);
  });
});
