import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { normal } from "../../bench/simulation.ts";
import { HARD, KNOWN } from "../../bench/tuning/families.ts";
import { tuneByUs } from "../../bench/tuning/ours.ts";
import { SimulatedSolver } from "../../bench/tuning/problems.ts";
import { withParam } from "../../harness/config/edit-params.ts";
import { declareParams } from "../../harness/model/params.ts";
import { beliefsToReport, effectsOf } from "../../harness/tuning/effects.ts";
import { measuredGain } from "../../harness/tuning/gains.ts";
import { kernelOf, usualVariances } from "../../harness/tuning/kernel.ts";
import { cholesky, inverse, solve } from "../../harness/tuning/linear-algebra.ts";
import { observe } from "../../harness/tuning/observations.ts";
import { parseSpace } from "../../harness/tuning/space.ts";
import { fitValley } from "../../harness/tuning/valley.ts";
import { createRandom } from "../../solvers/search/index.ts";

const real = (name) => ({ name, low: 0, high: 1, log: false, whole: false });
const whole = (name, low, high) => ({ name, low, high, log: false, whole: true });
const effectsIn = ({ search, trials, params }) =>
  effectsOf(beliefsToReport(search, observe(search, trials).all, params), params);

/** The winner's `a`, for a solver whose score falls from 10,000 with the square of its distance from 30. */
async function tunedA(high, budget, change, more) {
  const random = createRandom("bowl");
  const score = async ({ a }, seed) =>
    change(10_000 - (a - 30) ** 2 + 5 * normal(random), a, seed, random);
  const space = [whole("a", 0, high)];
  const { params, trials } = await tuneByUs({ space, defaults: { a: 10 }, score }, budget, more);
  const spent = trials.flatMap(({ cases }) => cases).length;
  expect([spent <= budget, spent > 0.9 * budget, trials.length < 200]).toEqual([true, true, true]);
  return params.a;
}

describe("the search", () => {
  it.each([
    ["crashes on seed 25", 60, 400, (score, _, seed) => (seed === 25 ? null : score), 30],
    ["crashes on 1% of seeds", 60, 400, (score, _, seed) => (seed % 100 === 7 ? null : score), 30],
    [
      "crashes at random",
      60,
      400,
      (score, _a, _seed, random) => (random.next() < 0.05 ? null : score),
      30,
    ],
    ["has a wide range", 1000, 2400, (score) => Math.max(1, score), 30],
    ["fails above 25", 60, 400, (score, a) => (a > 25 ? null : score), 25],
    ["works only from 40 to 46", 60, 400, (score, a) => (a < 40 || a > 46 ? null : score), 40],
    ["falls off a cliff above 22", 60, 400, (score, a) => (a > 22 ? 1000 : score), 22],
  ])("finds the best setting of a solver that %s", async (_, high, budget, change, best) => {
    expect(Math.abs((await tunedA(high, budget, change)) - best)).toBeLessThanOrEqual(1);
  });

  it("works with negative scores, and when minimising", async () => {
    // One step from the best loses a fifth of the noise.
    const a = await tunedA(1000, 1000, (score) => score, { scale: "raw" });
    expect(Math.abs(a - 30)).toBeLessThanOrEqual(1);
    expect(await tunedA(60, 400, (score) => 10_100 - score, { objective: "min" })).toBe(30);
  });

  it.each([
    [40, 31],
    [90, 75],
    [50, 20],
  ])("goes from %i to near %i in 40 cases, if the solver has no noise", async (start, best) => {
    const space = [whole("a", 0, 100)];
    const score = async ({ a }) => 1 + Math.abs(a - best);
    const more = { objective: "min", classes: [["1", "2", "3", "4", "5", "6"]] };
    const { params } = await tuneByUs({ space, defaults: { a: start }, score }, 32, more);
    expect(Math.abs(params.a - best)).toBeLessThanOrEqual(2);
  });

  it("never keeps a default that is far worse than the best, whatever the shape and the noise", async () => {
    const shapes = [(way) => way ** 2, Math.abs, (way) => Math.min(0.1, way ** 2), Math.sqrt];
    const problem = fc.record({
      shape: fc.constantFrom(...shapes),
      noise: fc.constantFrom(0, 0.1, 2),
      peak: fc.integer({ min: 50, max: 95 }),
      start: fc.integer({ min: 0, max: 20 }),
    });
    const property = fc.asyncProperty(problem, async ({ shape, noise, peak, start }) => {
      const random = createRandom(peak);
      const lossOf = (x) => 500 * shape(Math.abs(x - peak / 100));
      const score = async ({ x }) => 1000 - lossOf(x) + noise * normal(random);
      const solver = { space: ["x", "y"].map(real), defaults: { x: start / 100, y: 0.5 }, score };
      const { params } = await tuneByUs(solver, 120);
      expect(lossOf(params.x)).toBeLessThan(lossOf(start / 100) / 2);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it("keeps away from where more and more cases collapse, though the others score best there", async () => {
    const chances = [];
    for (let seed = 0; seed < 24; seed++) {
      const random = createRandom(seed);
      const chanceOf = ({ x, y }) => Math.max(0, Math.min(1, x + y - 1));
      const score = async (params) =>
        (random.next() < chanceOf(params) ? 400 : 1000) +
        50 * (params.x + params.y) +
        20 * normal(random);
      const solver = { space: ["x", "y"].map(real), defaults: { x: 0.1, y: 0.2 }, score };
      chances.push(chanceOf((await tuneByUs(solver, 320, { luck: seed })).params));
    }
    // At a chance of 4%, the collapses cost most of the gain over the defaults.
    expect(chances.reduce((a, b) => a + b) / chances.length).toBeLessThan(0.02);
  });

  it("keeps no bad default beside a cliff, which hides the other parameters", async () => {
    const cliff = HARD.find(({ name }) => name === "cliff");
    for (const number of [8, 9, 11]) {
      const solver = new SimulatedSolver(cliff, number);
      const { params } = await tuneByUs(solver, 1600);
      expect(solver.trueLoss(params)).toBeLessThan(solver.trueLoss(solver.defaults) / 4);
    }
  });

  it("loses little in a corner of two cliffs, with defaults that are far from it", async () => {
    const corner = HARD.find(({ name }) => name === "two cliffs");
    // In 31, the whole last round falls off. In 220 and 243, the models take parameters that matter for idle.
    for (const number of [12, 17, 23, 31, 220, 243]) {
      const solver = new SimulatedSolver(corner, number);
      const lossOf = (params) => solver.trueLoss(params) - solver.lowestLoss();
      const { params } = await tuneByUs(solver, 1600);
      expect(lossOf(params)).toBeLessThan(lossOf(solver.defaults) / 3);
    }
  });

  it.each(["cliff", "failing region"])(
    "keeps the defaults of idle parameters beside a %s, if the solver has no noise",
    async (name) => {
      const { lossOf } = HARD.find((each) => each.name === name);
      const inFour = (peak, random) => lossOf(peak.slice(0, 4), random);
      const kept = [];
      for (let number = 5000; number < 5020; number++) {
        const family = { name, parameters: 6, lossOf: inFour, noise: () => 0 };
        const solver = new SimulatedSolver(family, number);
        const { params } = await tuneByUs(solver, 400);
        kept.push(...["p4", "p5"].map((idle) => params[idle] === solver.defaults[idle]));
      }
      expect(kept.filter(Boolean).length / kept.length).toBeGreaterThanOrEqual(0.9);
    },
  );

  it("moves a weak parameter whose best value is in the middle, where it has no slope", async () => {
    let moved = 0;
    for (let luck = 0; luck < 10; luck++) {
      const random = createRandom(luck);
      const score = async ({ x, y, weak }) =>
        1000 -
        100 * ((x - 0.3) ** 2 + (y - 0.6) ** 2) -
        25 * (weak - 0.5) ** 2 +
        10 * normal(random);
      const defaults = { x: 0.9, y: 0.1, weak: 0.1 };
      const solver = { space: Object.keys(defaults).map(real), defaults, score };
      moved += Number((await tuneByUs(solver, 320, { luck })).params.weak !== defaults.weak);
    }
    expect(moved).toBeGreaterThanOrEqual(8);
  });

  it("keeps the defaults if nothing matters", async () => {
    expect(await tunedA(60, 200, () => 5)).toBe(10);
  });

  it("comes near the best of six coupled parameters", async () => {
    let [left, before] = [0, 0];
    for (const number of [100, 101, 102]) {
      const solver = new SimulatedSolver(KNOWN[1], number);
      left += solver.trueLoss((await tuneByUs(solver, 800)).params);
      before += solver.trueLoss(solver.defaults);
    }
    expect(left).toBeLessThan(before / 8);
  });

  it("finds a narrow hill on a level plain", async () => {
    const random = createRandom("hill");
    const score = async ({ x, y }) =>
      1000 + Math.max(0, 50 - 4000 * ((x - 0.7) ** 2 + (y - 0.2) ** 2)) + 5 * normal(random);
    const solver = { space: ["x", "y"].map(real), defaults: { x: 0.1, y: 0.9 }, score };
    const { x, y } = (await tuneByUs(solver, 1200)).params;
    expect(Math.hypot(x - 0.7, y - 0.2)).toBeLessThan(0.02);
  });

  it.each([1, 9])("climbs a hill that few settings have met, in problem %i", async (number) => {
    const solver = new SimulatedSolver(
      HARD.find(({ name }) => name === "plateau"),
      number,
    );
    const { params } = await tuneByUs(solver, 1600);
    // The plain is 0.03 below the top.
    expect(solver.trueLoss(params)).toBeLessThan(0.005);
  });

  it("tries few settings if each needs a slow build", async () => {
    const score = async ({ x }) => 1000 - 100 * (x - 0.7) ** 2;
    const solver = { space: [real("x")], defaults: { x: 0.1 }, score };
    const { params, trials } = await tuneByUs(solver, 1000, { buildCost: 8 });
    expect(new Set(trials.map((trial) => trial.params.x)).size).toBeLessThanOrEqual(25);
    expect(params.x).toBeCloseTo(0.7, 2);
  });
});

describe("the report", () => {
  it("has exact gains and costs without noise, and names only values that failed", async () => {
    const costOf = ({ k, mode }) => (k - 37) ** 2 / 4 - (mode === "b" ? 100 : 0);
    const solver = {
      space: [whole("k", 1, 100), { name: "mode", choices: ["a", "b", "c"] }, whole("z", 1, 9)],
      defaults: { k: 5, mode: "a", z: 1 },
      score: async (params, seed) => (params.k > 80 ? null : 1000 + (seed % 7) + costOf(params)),
    };
    const found = await tuneByUs(solver, 240, { objective: "min", scale: "raw" });
    const { params, search, trials } = found;
    expect(params).toEqual({ k: 37, mode: "b", z: 1 });
    expect(trials.map((trial) => measuredGain(search, "raw", trials, trial).gain)).toEqual(
      trials.map((trial) => (trial.params.k > 80 ? null : 256 - costOf(trial.params))),
    );
    const [k, mode, z] = effectsIn(found);
    const failing = ({ curve }) => curve.filter(({ fails }) => fails).map(({ value }) => value);
    expect(Math.min(...failing(k))).toBeGreaterThan(80);
    expect(trials.map((trial) => trial.params.k)).toEqual(expect.arrayContaining(failing(k)));
    expect([failing(k).length > 0, failing(mode), failing(z)]).toEqual([true, [], []]);
    expect([mode.loss, z.matters, z.mayMatter]).toEqual([expect.closeTo(100, 0), false, false]);
  });

  it("with noise, covers the true gains, and neither blames nor moves an idle parameter", async () => {
    const lossOf = ({ strong, weak }) => 300 * (strong - 0.6) ** 2 + 40 * (weak - 0.6) ** 2;
    const defaults = { strong: 0.1, weak: 0.1, idle: 0.1 };
    const [covered, kept] = [[], []];
    for (let seed = 0; seed < 40; seed++) {
      const random = createRandom(seed);
      const score = async (params) => 1000 - lossOf(params) + 15 * normal(random);
      const solver = { space: Object.keys(defaults).map(real), defaults, score };
      const found = await tuneByUs(solver, 200, { scale: "raw" });
      const [strong, , idle] = effectsIn(found);
      expect(strong.matters).toBe(true);
      const truth = lossOf({ ...found.params, strong: strong.worst }) - lossOf(found.params);
      expect(strong.leastLoss).toBeLessThan(truth);
      kept.push(found.params.idle === defaults.idle && !idle.matters);
      for (const trial of found.trials) {
        const { ci } = measuredGain(found.search, "raw", found.trials, trial);
        const gain = lossOf(defaults) - lossOf(trial.params);
        if (ci !== null) covered.push(ci[0] <= gain && gain <= ci[1]);
      }
    }
    expect(kept.filter(Boolean).length / kept.length).toBeGreaterThanOrEqual(0.9);
    expect(covered.filter(Boolean).length / covered.length).toBeGreaterThan(0.95);
  });
});

it("a valley finds a weak slope beside a slanting wall, and the best choice", () => {
  const random = createRandom("valley");
  const space = [real("x"), real("y"), real("weak"), { name: "mode", choices: ["a", "b", "c"] }];
  const lossOf = ([x, y, weak, mode]) =>
    40 * Math.max(0, x + y - 1.1) ** 2 +
    4 * ((x - 0.6) ** 2 + (y - 0.4) ** 2) +
    (weak - 0.8) ** 2 +
    (mode === 0.5 ? 0 : 0.3);
  const samples = Array.from({ length: 240 }, (_, at) => {
    const point = [random.next(), random.next(), random.next(), (random.int(3) + 0.5) / 3];
    const [block, loss] = [Math.floor(at / 40), lossOf(point)];
    return { point, block, noise: 0.04, loss: loss + 0.2 * (1 + loss) * normal(random) };
  });
  const valley = fitValley(space, samples, {
    centre: [0.5, 0.5, 0.5, 0.5],
    error: 0.2,
    usualLoss: 0.2,
  });
  const best = [0.6, 0.4, 0.8, 0.5];
  for (const other of [best.with(0, 0.95), best.with(1, 0), best.with(2, 0.1), best.with(3, 0.1)])
    expect(Math.abs(Math.log((valley(other) - valley(best)) / lossOf(other)))).toBeLessThan(0.8);
});

it("a parameter that is declared real stays real", () => {
  const specs = declareParams({ t: { type: "real", default: 2 }, bare: 2 });
  expect(parseSpace(specs, ["t=1..3", "bare=1..3"]).map(({ whole }) => whole)).toEqual([
    false,
    true,
  ]);
});

it("the kernel gives every set of points a covariance that is positive", () => {
  const kernel = kernelOf([false, false, true], usualVariances(3), new Float64Array(9));
  const point = fc.array(fc.integer({ min: -30, max: 30 }), { minLength: 3, maxLength: 3 });
  const property = fc.property(fc.array(point, { minLength: 2, maxLength: 12 }), (tenths) => {
    const points = tenths.map((own) => Float64Array.from(own, (each) => each / 10));
    const matrix = points.flatMap((a) => points.map((b) => kernel(a, b) + (a === b ? 1e-9 : 0)));
    expect(cholesky(Float64Array.from(matrix), points.length)).not.toBeNull();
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
