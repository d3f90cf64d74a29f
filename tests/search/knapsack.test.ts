/** Every engine on a problem that has nothing to do with tiles, against brute force. */
import fc from "fast-check";
import {
  anneal,
  beamSearch,
  chokudaiSearch,
  createRandom,
  hillClimb,
  stepDeadline,
  timeDeadline,
  Zobrist,
} from "seedbed/search";
import { describe, expect, it } from "vitest";

const item = fc.record({
  weight: fc.integer({ min: 1, max: 20 }),
  worth: fc.integer({ min: 1, max: 30 }),
});
const knapsacks = fc.array(item, { minLength: 1, maxLength: 10 });
const CAPACITY = 40;
const LONG = Array.from({ length: 200 }, (_, at) => ({
  weight: 1 + (at % 3),
  worth: 1 + ((at * 7) % 11),
}));

function worthOf(items, taken) {
  const total = (field) => items.reduce((sum, it, at) => sum + (taken[at] ? it[field] : 0), 0);
  return total("weight") <= CAPACITY ? total("worth") : Number.NEGATIVE_INFINITY;
}

function bruteForce(items) {
  const masks = Array.from({ length: 2 ** items.length }, (_, mask) => mask);
  return Math.max(
    ...masks.map((mask) =>
      worthOf(
        items,
        items.map((_, at) => (mask >> at) & 1),
      ),
    ),
  );
}

function localState(items) {
  let taken = items.map(() => false);
  let trial = taken;
  return {
    value: () => worthOf(items, taken),
    propose(random) {
      const flips = [random.int(items.length), random.int(items.length)];
      trial = taken.map((on, at) => on !== flips.includes(at));
      return worthOf(items, trial) - worthOf(items, taken);
    },
    commit() {
      taken = trial;
    },
    rollback() {},
    snapshot: () => taken,
    restart() {
      taken = items.map(() => false);
    },
  };
}

function space(items) {
  const zobrist = new Zobrist(items.length + 1, CAPACITY + 1, createRandom(7));
  const next = ({ at, weight, worth }, take) => ({
    at: at + 1,
    weight: weight + take * items[at].weight,
    worth: worth + take * items[at].worth,
  });
  return {
    root: { at: 0, weight: 0, worth: 0 },
    next,
    score: ({ worth }) => worth,
    expand(state, offers) {
      for (const take of state.at < items.length ? [0, 1] : []) {
        const { at, weight, worth } = next(state, take);
        if (weight <= CAPACITY) offers.offer(take, worth, zobrist.key(at, weight), take);
      }
    },
  };
}

const options = (steps) => ({
  deadline: stepDeadline(steps),
  random: createRandom(1),
  check: true,
});
const ENGINES = {
  "hill-climb": (items) => hillClimb(localState(items), { ...options(10_000), patience: 20 }),
  annealing: (items) =>
    anneal(localState(items), { ...options(10_000), startTemperature: 30, endTemperature: 2 }),
  beam: (items) => beamSearch(space(items), { ...options(1e6), depth: 10, width: CAPACITY + 1 }),
  chokudai: (items) =>
    chokudaiSearch(space(items), { ...options(1e6), depth: 10, width: 1, dedupe: false }),
};

it.each(Object.entries(ENGINES))("%s finds the best knapsack", (_name, engine) => {
  fc.assert(
    fc.property(knapsacks, (items) => {
      const { score, solution, moves } = engine(items);
      expect(score).toBe(bruteForce(items));
      expect(worthOf(items, solution ?? moves)).toBe(score);
    }),
    { numRuns: 25 },
  );
});

describe("local search", () => {
  it("catches a wrong difference in checking mode", () => {
    const state = { ...localState(LONG), propose: () => 1 };
    expect(() => hillClimb(state, options(100))).toThrow("the differences add up to 1");
  });

  it("restarts a hill-climb only when asked to", () => {
    const items = LONG.slice(0, 5);
    expect(hillClimb(localState(items), options(1000)).restarts).toBe(0);
    expect(
      hillClimb(localState(items), { ...options(1000), patience: 50 }).restarts,
    ).toBeGreaterThan(5);
  });

  it("accepts a loss of one temperature with probability 1/e", () => {
    const state = { value: () => 0, propose: () => -2, commit() {}, rollback() {}, snapshot() {} };
    const run = { ...options(50_000), check: false, startTemperature: 2, endTemperature: 2 };
    const { accepted, iterations } = anneal(state, run);
    expect(accepted / iterations).toBeCloseTo(Math.exp(-1), 2);
  });
});

describe("beam search", () => {
  it("fits an automatic width to the time left", () => {
    const search = (ms) => {
      let now = 0;
      const base = space(LONG);
      const costly = { ...base, next: (...args) => (now++ >= 0 ? base.next(...args) : null) };
      const deadline = timeDeadline(ms, () => now);
      return { ...beamSearch(costly, { deadline, depth: 200, width: "auto", dedupe: false }), now };
    };
    for (const ms of [2000, 20_000]) {
      const { depth, now, truncated } = search(ms);
      expect({ depth, truncated }).toEqual({ depth: 200, truncated: false });
      expect(now).toBeGreaterThan(0.9 * ms);
      expect(now).toBeLessThanOrEqual(ms);
    }
  });

  it("builds each hash once, unless duplicate removal is off", () => {
    const states = (dedupe) =>
      beamSearch(space(LONG.slice(0, 12)), { ...options(1e6), depth: 12, width: 1e4, dedupe })
        .states;
    expect(states(false)).toBe(2 ** 13 - 2);
    expect(states(true)).toBeLessThan(12 * 25);
  });

  it("gives no group more than its share", () => {
    const run = { ...options(1e6), depth: 12, width: 100, dedupe: false, groupShare: 0.1 };
    expect(beamSearch(space(LONG), run).width).toBe(20);
  });
});

describe("chokudai search", () => {
  it("keeps to its memory cap", () => {
    const run = { depth: 200, width: 2, dedupe: false };
    const peak = (maxCandidates) =>
      chokudaiSearch(space(LONG), { ...run, ...options(50_000), maxCandidates }).peakCandidates;
    expect(peak(1e9)).toBeGreaterThan(1000);
    expect(peak(1000)).toBeLessThanOrEqual(1000);
  });
});
