import type { Judgement } from "../../contracts/index.ts";
import type { Puzzle } from "./board.ts";
import { Forest } from "./forest.ts";
import { parsePuzzle } from "./format.ts";
import { replay } from "./replay.ts";

const HALF = 500_000;

/** The official score of a board whose largest tree has `treeSize` tiles after `moves` moves. */
export function points({ n, maxMoves }: Puzzle, treeSize: number, moves: number): number {
  const full = n * n - 1;
  // One division of exact integers, so that a true half is never nudged below a half.
  if (treeSize < full) return Math.round((HALF * treeSize) / full);
  return Math.round((HALF * (2 * maxMoves - moves)) / maxMoves);
}

export function score(input: string, output: string): Judgement {
  const puzzle = parsePuzzle(input);
  const { tiles, moves, fault } = replay(puzzle, output);
  if (fault !== null) return { ok: false, reason: fault };
  const { treeSize, cycles } = new Forest(puzzle.n).scan(tiles);
  const total = points(puzzle, treeSize, moves);
  const moveCost = points(puzzle, treeSize, 0) - total;
  return { ok: true, score: total, metrics: { treeSize, cycles, moves, moveCost } };
}
