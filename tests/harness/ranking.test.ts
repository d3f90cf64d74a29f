import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { rank } from "../../harness/index.ts";
import { historyOf } from "../../harness/model/digest.ts";
import { bestsFor } from "../../harness/statistics/best-scores.ts";
import { listingOf } from "../../harness/statistics/listing.ts";
import { direction, onScale, scaleFor } from "../../harness/statistics/scales.ts";
import { mean } from "../../harness/statistics/scores.ts";
import { fakeRun } from "../support/runs.ts";

/** Seeds differ much in size, and a run of quality 1 scores that size. */
const sized = (quality, count, options = {}) =>
  fakeRun(
    Array.from(
      { length: count },
      (_, at) => quality * (100 + 37 * (((options.first ?? 0) + at) % 11)) ** 2,
    ),
    options,
  );
const bestOf = (runs, scale) => runs.indexOf(rank(runs, { scale }).ranked[0].run);
const placesOf = (runs) => {
  const history = historyOf(runs);
  const { places } = listingOf(history, "relative");
  return history.runs.map((run) => places.get(run));
};

it("on equal seeds, the ratings are the plain means on the scale", () => {
  const score = fc.option(fc.integer({ min: -3, max: 30 }), { freq: 12 });
  const table = fc.array(fc.array(score, { minLength: 4, maxLength: 4 }), {
    minLength: 1,
    maxLength: 6,
  });
  const scale = fc.constantFrom("raw", "relative", "rank", "log");
  fc.assert(
    fc.property(table, fc.constantFrom("max", "min"), scale, (rows, objective, wanted) => {
      const runs = rows.map((scores) => fakeRun(scores, { objective }));
      const { ranked } = rank(runs, { scale: wanted });
      const usual = scaleFor(wanted, objective, rows.flat().filter(Number.isFinite));
      const ofFailures = scaleFor(wanted, objective, rows.flat());
      const naive = ranked.map(({ run }) => {
        const at = runs.indexOf(run);
        const scale = rows[at].includes(null) ? ofFailures : usual;
        const values = rows[0].map((_, seed) => {
          const column = rows.map((row) => row[seed]);
          return onScale(scale, objective, column)[at];
        });
        return { scale, value: mean(values) };
      });
      expect(ranked).toMatchObject(
        naive.map(({ scale, value }) => ({ scale, value: expect.closeTo(value, 9) })),
      );
      naive.slice(1).forEach(({ scale, value }, before) => {
        const lead = direction(scale, objective) * (naive[before].value - value);
        if (scale === naive[before].scale) expect(lead).toBeGreaterThan(-1e-9);
        else expect(scale).toBe(ofFailures);
      });
    }),
    { numRuns: 500 },
  );
});

describe.each(["raw", "relative", "rank"])("on the %s scale, the best run", (scale) => {
  it("is not an early bad run, or two, with many more seeds", () => {
    const later = [1.1, 1.2, 1.15].map((quality) => sized(quality, 50));
    expect(bestOf([sized(1, 300), ...later], scale)).toBe(2);
    expect(bestOf([sized(1, 300), sized(0.9, 300), ...later], scale)).toBe(3);
  });

  it("is not a lucky run of three seeds", () => {
    expect(bestOf([sized(1, 50), sized(1.1, 50), sized(5, 3)], scale)).toBe(1);
  });

  it("is found through a run that has the seeds of both", () => {
    expect(bestOf([sized(1, 100), sized(1.2, 50), sized(0.9, 50, { first: 50 })], scale)).toBe(1);
  });

  it("is the lowest when minimising", () => {
    const low = { objective: "min" };
    expect(bestOf([sized(1, 300, low), sized(0.8, 50, low), sized(0.9, 50, low)], scale)).toBe(1);
  });
});

it("every comparable run has a rank, and a rating on the best run's seeds", () => {
  expect(
    placesOf([sized(1, 300), sized(2, 50), sized(4, 3), sized(1.5, 20, { first: 200 })]),
  ).toMatchObject([
    { rank: 3, of: 4 },
    { rank: 1, apart: null },
    { rank: 4, small: true },
    { rank: 2 },
  ]);
});

describe("runs are kept apart", () => {
  const judged = (scorer) => ({
    problem: {
      kind: "external",
      name: "p",
      objective: "max",
      judgeVersion: { scorer, tester: null },
    },
  });

  it("if another judge scored them", () => {
    const runs = [
      sized(9, 50, judged("old")),
      sized(8, 50, judged("old")),
      sized(1, 50, judged("new")),
    ];
    expect(placesOf(runs)).toMatchObject([
      { apart: "judge", rank: 1, of: 2 },
      { apart: "judge" },
      { apart: null, of: 1 },
    ]);
    expect(bestOf(runs)).toBe(2);
    expect(bestsFor(historyOf(runs), [runs[2]]).of(runs[2].cases[0]).run).toBe(runs[2].header.id);
  });

  it.each([50, 3])("if the inputs have changed, as a run of %i seeds shows", (count) => {
    const runs = [sized(9, 50), sized(8, 50), sized(1, count)];
    for (const record of runs[2].cases) record.inputHash += " new";
    expect(placesOf(runs).map(({ apart }) => apart)).toEqual(["inputs", "inputs", null]);
    expect(bestOf(runs)).toBe(2);
  });

  it("if they have no seed in common, but not if one input of many was corrected", () => {
    const runs = [sized(2, 50), sized(1, 50), sized(9, 300, { first: 1000 })];
    runs[1].cases[7].inputHash = "corrected";
    expect(placesOf(runs).map(({ apart }) => apart)).toEqual([null, null, "seeds"]);
    expect(bestOf(runs)).toBe(0);
  });
});

it("an imported run is matched with the others by seed", () => {
  const runs = [
    sized(2, 20, { problem: { kind: "imported", name: "p", objective: "max" } }),
    sized(1, 20),
  ];
  for (const record of runs[0].cases) record.inputHash = null;
  expect(placesOf(runs)).toMatchObject([
    { rank: 1, value: 1 },
    { rank: 2, value: 0.5 },
  ]);
});

it("when minimising, a legal 0 is nobody's best, and costs the other runs nothing", () => {
  const runs = [
    [0, 10],
    [5, 5],
    [10, 5],
  ].map((scores) => fakeRun(scores, { objective: "min" }));
  expect(placesOf(runs).map(({ value }) => value)).toEqual([0.75, 1, 0.75]);
});
