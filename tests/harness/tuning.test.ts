import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { normal } from "../../bench/simulation.ts";
import { tuneByUs } from "../../bench/tuning/ours.ts";
import { KNOWN, SimulatedSolver } from "../../bench/tuning/problems.ts";
import { withParam } from "../../harness/config/edit-params.ts";
import { declareParams } from "../../harness/model/params.ts";
import { effectsOf, Losses } from "../../harness/tuning/effects.ts";
import { Kernel, priorsOf } from "../../harness/tuning/kernel.ts";
import { cholesky, inverse, solve } from "../../harness/tuning/linear-algebra.ts";
import { parseSpace } from "../../harness/tuning/space.ts";
import { Surface } from "../../harness/tuning/surface.ts";
import { createRandom } from "../../solvers/search/index.ts";

/** The winner's `a`, for a solver whose score falls from 10,000 with the square of its distance from 30. */
async function tunedA(high, budget, change, more) {
  const random = createRandom("bowl");
  const score = async ({ a }, seed) =>
    change(10_000 - (a - 30) ** 2 + 5 * normal(random), a, seed, random);
  const space = [{ name: "a", low: 0, high, log: false, whole: true }];
  const { params, trials } = await tuneByUs({ space, defaults: { a: 10 }, score }, budget, more);
  const spent = trials.flatMap(({ cases }) => cases).length;
  expect([spent <= 0.8 * budget, spent > 0.7 * budget, trials.length < 100]).toEqual([
    true,
    true,
    true,
  ]);
  return params.a;
}

describe("the search", () => {
  it.each([
    ["crashes on seed 25", 60, 500, (score, _, seed) => (seed === 25 ? null : score), 30],
    ["crashes on 1% of seeds", 60, 500, (score, _, seed) => (seed % 100 === 7 ? null : score), 30],
    [
      "crashes at random",
      60,
      500,
      (score, _a, _seed, random) => (random.next() < 0.05 ? null : score),
      30,
    ],
    ["has a wide range", 1000, 3000, (score) => Math.max(1, score), 30],
    ["fails above 25", 60, 500, (score, a) => (a > 25 ? null : score), 25],
    ["works only from 40 to 46", 60, 500, (score, a) => (a < 40 || a > 46 ? null : score), 40],
    ["falls off a cliff above 22", 60, 500, (score, a) => (a > 22 ? 1000 : score), 22],
  ])("finds the best setting of a solver that %s", async (_, high, budget, change, best) => {
    expect(Math.abs((await tunedA(high, budget, change)) - best)).toBeLessThanOrEqual(1);
  });

  it("works with negative scores, and when minimising", async () => {
    expect(await tunedA(1000, 1000, (score) => score, { scale: "raw" })).toBe(30);
    expect(await tunedA(60, 500, (score) => 10_100 - score, { objective: "min" })).toBe(30);
  });

  it.each([
    [40, 31],
    [90, 75],
    [50, 20],
  ])("goes from %i to near %i in 40 cases, if the solver has no noise", async (start, best) => {
    const space = [{ name: "a", low: 0, high: 100, log: false, whole: true }];
    const score = async ({ a }) => 1 + Math.abs(a - best);
    const more = { objective: "min", classes: [["1", "2", "3", "4", "5", "6"]] };
    const { params } = await tuneByUs({ space, defaults: { a: start }, score }, 40, more);
    expect(Math.abs(params.a - best)).toBeLessThanOrEqual(2);
  });

  it("never says that an idle parameter matters, or that a weak one has no effect", async () => {
    const space = ["strong", "weak", "idle"].map((name) => ({ name, low: 0, high: 1, log: false }));
    const defaults = { strong: 0.1, weak: 0.1, idle: 0.1 };
    const search = { space, defaults, objective: "max", scale: "relative", earlier: [] };
    const unsure = [];
    for (const seed of [1, 2, 3]) {
      const random = createRandom(seed);
      const score = async ({ strong, weak }) =>
        1000 - 300 * (strong - 0.6) ** 2 - 40 * (weak - 0.6) ** 2 + 15 * normal(random);
      const { params, trials } = await tuneByUs({ space, defaults, score }, 300);
      const whole = { ...search, classes: [["0"]] };
      const losses = new Losses(whole, trials, new Surface(whole, trials), params);
      const [strong, weak, idle] = effectsOf(whole, losses, params, 1);
      expect([strong.matters, weak.matters || weak.mayMatter, idle.matters]).toEqual([
        true,
        true,
        false,
      ]);
      expect(weak.good[0]).toBeGreaterThan(0);
      unsure.push(weak.mayMatter);
    }
    expect(unsure).toContain(true);
  });

  it("keeps the defaults if nothing matters", async () => {
    expect(await tunedA(60, 200, () => 5)).toBe(10);
  });

  it("comes near the best of six coupled parameters", async () => {
    const solver = new SimulatedSolver(KNOWN[1], 100);
    expect(solver.distanceOf((await tuneByUs(solver, 1000)).params)).toBeLessThan(
      solver.distanceOf(solver.defaults) / 8,
    );
  });
});

it("a parameter that is declared real stays real", () => {
  const specs = declareParams({ t: { type: "real", default: 2 }, bare: 2 });
  expect(parseSpace(specs, ["t=1..3", "bare=1..3"]).map(({ whole }) => whole)).toEqual([
    false,
    true,
  ]);
});

it("the kernel's slopes are those of finite differences", () => {
  const axes = [
    { kind: "number", unit: 0.2 },
    { kind: "choice", unit: 1 },
    { kind: "context", unit: 0.3 },
  ];
  const logs = priorsOf(axes).map(({ mean }) => mean);
  const point = fc.array(
    fc.integer({ min: 0, max: 10 }).map((tenths) => tenths / 10),
    { minLength: 3, maxLength: 3 },
  );
  const property = fc.property(point, point, (a, b) => {
    const slopes = new Float64Array(logs.length);
    new Kernel(axes, logs).addSlopes(a, b, 1, slopes);
    const moved = (at, step) => new Kernel(axes, logs.with(at, logs[at] + step)).between(a, b);
    for (const at of logs.keys())
      expect(slopes[at]).toBeCloseTo((moved(at, 1e-5) - moved(at, -1e-5)) / 2e-5, 6);
  });
  fc.assert(property, { seed: 1 });
});

it("solve and inverse undo a matrix", () => {
  const random = createRandom(1);
  const rows = Array.from({ length: 6 }, () => Array.from({ length: 8 }, () => normal(random)));
  const times = (a, b) => a.reduce((total, item, at) => total + item * b[at], 0);
  const matrix = rows.map((a) => rows.map((b) => times(a, b)));
  const lower = cholesky(Float64Array.from(matrix.flat()), 6);
  const solution = solve(lower, [1, 0, 0, 0, 0, 0]);
  matrix.forEach((row, at) => {
    expect(times(row, solution)).toBeCloseTo(Number(at === 0), 9);
    expect(inverse(lower, 6)[6 * at]).toBeCloseTo(solution[at], 9);
  });
});

it.each([
  [
    "[solvers.b]\nparams = { x = 1 }\n[solvers.a]\nparams = { xx = 1, x = 1 } # x = 1\n",
    "[solvers.b]\nparams = { x = 1 }\n[solvers.a]\nparams = { xx = 1, x = 2.5 } # x = 1\n",
  ],
  ['\uFEFF[solvers.a.params]\r\n"x"=1\r\n', '\uFEFF[solvers.a.params]\r\n"x"=2.5\r\n'],
  ["[solvers]\na.params.x = 1", "[solvers]\na.params.x = 2.5"],
  ["[solvers.a]\nparams = { y = 1 }", "[solvers.a]\nparams = { x = 2.5, y = 1 }"],
  ['[solvers.a]\r\nuse = "beam"\r\n', '[solvers.a]\r\nparams = { x = 2.5 }\r\nuse = "beam"\r\n'],
  ["[test]\nthreads = 0\n", "[test]\nthreads = 0\n\n[solvers.a]\nparams = { x = 2.5 }\n"],
])("a value is written into the config %j", (before, after) => {
  expect(withParam(before, "a", "x", "2.5")).toBe(after);
});
