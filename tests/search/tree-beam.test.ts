import fc from "fast-check";
import { stepDeadline, treeBeamSearch } from "seedbed/search";
import { expect, it } from "vitest";
import { Ranking } from "../../solvers/search/ranking.ts";

const mix = (a, b) => (Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) + Math.imul(b + 1, 0x297a2d39)) | 0;

/** A random tree, in which each path has its own value and from none to four moves. */
function childrenOf(salt, path) {
  const key = path.reduce(mix, salt);
  const count = path.length === 0 ? 3 : (mix(key, 99) >>> 8) % 5;
  return Array.from({ length: count }, (_, move) => ({
    move,
    value: mix(key, move) >> 20,
    hash: mix(key, move),
  }));
}

function walker(salt, finishAt = -1) {
  const path = [];
  const expanded = [];
  const state = {
    apply: (move) => path.push(move),
    undo: (move) => expect(path.pop()).toBe(move),
    expand(offers, _value, _hash, last) {
      expect(last).toBe(path.at(-1) ?? -1);
      if (expanded.push(path.join()) === finishAt) offers.finish(7);
      for (const { move, value, hash } of childrenOf(salt, path)) offers.offer(move, value, hash);
    },
  };
  return { state, path, expanded };
}

/** Copies every path, and sorts. */
function naiveBeam(salt, width, depth) {
  const expanded = [];
  let layer = [[]];
  for (let level = 1; ; level++) {
    expanded.push(...layer.map(String));
    const all = layer.flatMap((path) =>
      childrenOf(salt, path).map(({ move, value }) => ({ path: [...path, move], value })),
    );
    const sorted = all.toSorted((a, b) => b.value - a.value);
    if (level === depth || all.length === 0) return { expanded, moves: sorted[0]?.path };
    layer = all.filter((child) => sorted.indexOf(child) < width).map(({ path }) => path);
  }
}

it("visits exactly the states that a copying beam visits", () => {
  fc.assert(
    fc.property(
      fc.integer(),
      fc.integer({ min: 1, max: 40 }),
      fc.integer({ min: 1, max: 25 }),
      (salt, width, depth) => {
        const { state, path, expanded } = walker(salt);
        const { moves } = treeBeamSearch(state, {
          deadline: stepDeadline(1e9),
          width,
          depth,
          dedupe: false,
        });
        const naive = naiveBeam(salt, width, depth);
        expect(expanded).toEqual(naive.expanded);
        if (naive.moves !== undefined) expect(moves).toEqual(naive.moves);
        expect(path).toEqual([]);
      },
    ),
  );
});

it("returns the path to a finish, or to a real state when the deadline cuts a layer short", () => {
  fc.assert(
    fc.property(fc.integer(), fc.integer({ min: 1, max: 2000 }), (salt, count) => {
      const finishing = walker(salt, count);
      const options = { width: 300, depth: 99 };
      const ended = treeBeamSearch(finishing.state, { ...options, deadline: stepDeadline(1e9) });
      if (ended.finished)
        expect([ended.moves.pop(), ended.moves.join()]).toEqual([7, finishing.expanded.at(-1)]);
      const { state, expanded, path } = walker(salt);
      const { moves } = treeBeamSearch(state, { ...options, deadline: stepDeadline(count) });
      expect(expanded).toContain(moves.slice(0, -1).join());
      expect(path).toEqual([]);
    }),
    { numRuns: 12 },
  );
});

it("spreads a step budget over all the layers, and drops duplicates", () => {
  const line = { apply() {}, undo() {} };
  const spread = (dedupe) =>
    treeBeamSearch(
      {
        ...line,
        expand: (offers, value, hash) =>
          [1, 2, 3].map((move) => offers.offer(move, value + move, hash + move + 1000)),
      },
      { deadline: stepDeadline(100_000), width: "auto", depth: 100, dedupe },
    );
  expect(spread(false)).toMatchObject({ moves: Array(100).fill(3), truncated: false });
  expect(spread(false).states).toBeGreaterThan(90_000);
  expect(spread(true).states).toBe(100 * 100 - 1);
});

it("the radix sort ranks as a stable sort does, over the whole range of values", () => {
  const values = fc.array(fc.oneof(fc.integer(), fc.nat(5)), { maxLength: 600, size: "max" });
  const ranking = new Ranking();
  fc.assert(
    fc.property(values, fc.nat(31), (wide, shift) => {
      const list = wide.map((value) => value >> shift);
      expect([...ranking.of(Int32Array.from(list), list.length).subarray(0, list.length)]).toEqual(
        [...list.keys()].sort((a, b) => list[b] - list[a]),
      );
    }),
  );
});
