import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { problem } from "../../generators/sliding-tree.ts";
import { Forest } from "../../scorer/sliding-tree/forest.ts";
import { parsePuzzle } from "../../scorer/sliding-tree/format.ts";
import { points } from "../../scorer/sliding-tree/score.ts";
import vectors from "../data/sliding-tree-vectors.json";

const FULL = "6 432\n845d51\nac5bc1\n6b4be1\n43cbe1\n8cb671\n636510\n";

/** Merges labels until nothing changes; a component has a cycle if some edge is no bridge. */
function naiveForest(n, tiles) {
  const edges = [];
  tiles.forEach((tile, cell) => {
    if (cell % n < n - 1 && tile & 4 && tiles[cell + 1] & 1) edges.push([cell, cell + 1]);
    if (cell + n < n * n && tile & 8 && tiles[cell + n] & 2) edges.push([cell, cell + n]);
  });
  const label = (list) => {
    let labels = tiles.map((_, cell) => cell);
    for (const [a, b] of list) {
      const [from, to] = [labels[a], labels[b]];
      labels = labels.map((value) => (value === from ? to : value));
    }
    return labels;
  };
  const labels = label(edges);
  const onCycle = edges.filter((edge) => {
    const without = label(edges.filter((other) => other !== edge));
    return without[edge[0]] === without[edge[1]];
  });
  const cyclic = new Set(onCycle.map(([a]) => labels[a]));
  const sizes = labels.map((own, cell) =>
    tiles[cell] === 0 || cyclic.has(own) ? 0 : labels.filter((other) => other === own).length,
  );
  return { treeSize: Math.max(...sizes), cycles: cyclic.size };
}

describe("the generator", () => {
  it.each(vectors.inputs)("gives the official input of seed $seed", ({ seed, sha256 }) => {
    expect(
      createHash("sha256")
        .update(problem.generate(BigInt(seed)))
        .digest("hex"),
    ).toBe(sha256);
  });

  it("gives the tiles of a spanning tree for any 64-bit seed", () => {
    fc.assert(
      fc.property(fc.bigInt(0n, 2n ** 64n - 1n), (seed) => {
        const { n, tiles } = parsePuzzle(problem.generate(seed));
        const lines = (side) => tiles.filter((tile) => tile & side).length;
        expect(n).toBe(6 + Number(seed % 5n));
        expect([lines(1), lines(2), lines(1) + lines(2)]).toEqual([lines(4), lines(8), n * n - 2]);
      }),
    );
  });
});

describe("the scorer", () => {
  it.each(vectors.answers)(
    "agrees on: $name",
    ({ input, output, wrong, score, treeSize, cycles }) => {
      const expected = wrong ? { ok: false } : { ok: true, score, metrics: { treeSize, cycles } };
      expect(problem.score(input, output)).toMatchObject(expected);
    },
  );

  it("finds the tree size and the cycles that a naive twin finds", () => {
    const tile = fc.oneof(fc.integer({ min: 0, max: 15 }), fc.constantFrom(15, 7, 11, 13, 14));
    const board = fc
      .integer({ min: 2, max: 8 })
      .chain((n) => fc.array(tile, { minLength: n * n, maxLength: n * n }));
    fc.assert(
      fc.property(board, (tiles) => {
        const n = Math.sqrt(tiles.length);
        expect(new Forest(n).scan(Uint8Array.from(tiles))).toMatchObject(naiveForest(n, tiles));
      }),
      { numRuns: 300 },
    );
  });

  it("rounds every possible score as exact arithmetic does", () => {
    const round = (top, bottom) =>
      Number((2n * BigInt(top) + BigInt(bottom)) / (2n * BigInt(bottom)));
    for (let n = 6; n <= 10; n++) {
      const puzzle = { n, maxMoves: 2 * n ** 3 };
      const full = n * n - 1;
      for (let size = 0; size < full; size++)
        expect(points(puzzle, size, 9)).toBe(round(5e5 * size, full));
      for (let moves = 0; moves <= puzzle.maxMoves; moves++) {
        expect(points(puzzle, full, moves)).toBe(
          round(5e5 * (2 * puzzle.maxMoves - moves), puzzle.maxMoves),
        );
      }
    }
  });

  it("reports the points that the moves cost", () => {
    expect(problem.score(FULL, "LR").metrics).toEqual({
      treeSize: 35,
      cycles: 0,
      moves: 2,
      moveCost: 2315,
    });
    expect(problem.score(FULL, "LL").metrics.moveCost).toBe(0);
  });

  it.each([
    ["LRR", "move 3 (R) takes the blank off the board's right, at row 6, column 6"],
    ["LxR", 'move 2 is "x", not one of L, U, R, D'],
    ["\uFEFFLR", "move 1 is"],
    ["LR".repeat(217), "move 433 is too many: the limit is 432, and the answer has 434"],
  ])("says which move failed and why (%#)", (output, reason) => {
    expect(problem.score(FULL, output).reason).toContain(reason);
  });

  it("reads an input as people save it", () => {
    const saved = `\uFEFF\r\n${FULL.toUpperCase().replaceAll("\n", " \r\n\r\n")}`;
    expect(problem.score(saved, "LR")).toEqual(problem.score(FULL, "LR"));
  });

  it.each([
    ["", "line 1: the input is empty"],
    ["six", 'line 1: expected "N T"'],
    ["99999 1", "line 1: N is 99999"],
    [FULL.replace("432", "431"), "line 1: T is 431"],
    [FULL.replace("ac5bc1", "ac5gc1"), 'line 3: "g" in column 4'],
    [FULL.replace("ac5bc1", "ac5bc"), "line 3: expected 6 hexadecimal digits"],
    [FULL.replace("ac5bc1", "ac5bc0"), "line 7: a second blank"],
    [FULL.replace("636510", "636511"), "no blank"],
    [FULL.replace("636510\n", ""), "line 7: the board ends after 5 of its 6 rows"],
    [`${FULL}LR`, "line 8: text after"],
  ])("names the place of a fault in the input (%#)", (input, message) => {
    expect(() => problem.score(input, "")).toThrow(message);
  });
});

describe("the drawing", () => {
  it("has 3×3 places for each tile, and marks the largest tree and the cycles", () => {
    const { input, treeSize } = vectors.answers.find(({ cycles }) => cycles > 0);
    const rows = problem.draw(input, "", { colour: false }).split("\n").slice(1, -3);
    const centres = rows
      .filter((_, row) => row % 3 === 1)
      .flatMap((row) => [...row].filter((_, at) => at % 6 === 4));
    expect(rows).toHaveLength(24);
    expect(centres.filter((mark) => mark === "#")).toHaveLength(treeSize);
    expect(centres.filter((mark) => mark === "@").length).toBeGreaterThanOrEqual(8);
    expect(centres.filter((mark) => mark === ".")).toHaveLength(1);
  });
});
