import type { Problem } from "../contracts/index.ts";
import { BLANK, maxMovesFor, neighbours } from "../scorer/sliding-tree/board.ts";
import { formatPuzzle, MAX_N, MIN_N } from "../scorer/sliding-tree/format.ts";
import { rules } from "../scorer/sliding-tree/index.ts";
import { ChaChaStream } from "./chacha.ts";

const DOWN_THEN_RIGHT = [3, 2];

/** The grid's edges, as `cell * 4 + direction`, but for those of the bottom-right cell. */
function shuffledEdges(n: number, stream: ChaChaStream): number[] {
  const next = neighbours(n);
  const corner = n * n - 1;
  const edges: number[] = [];
  for (let cell = 0; cell < corner; cell++) {
    for (const direction of DOWN_THEN_RIGHT) {
      const other = next[cell * 4 + direction];
      if (other >= 0 && other !== corner) edges.push(cell * 4 + direction);
    }
  }
  for (let last = edges.length - 1; last >= 1; last--) {
    const pick = stream.below(last + 1);
    const edge = edges[pick];
    edges[pick] = edges[last];
    edges[last] = edge;
  }
  return edges;
}

/** Kruskal's method on the shuffled edges. */
function spanningTree(n: number, stream: ChaChaStream): Uint8Array {
  const next = neighbours(n);
  const tiles = new Uint8Array(n * n);
  const parents = tiles.map((_, cell) => cell);
  const root = (start: number): number => {
    let cell = start;
    while (parents[cell] !== cell) {
      parents[cell] = parents[parents[cell]];
      cell = parents[cell];
    }
    return cell;
  };
  for (const edge of shuffledEdges(n, stream)) {
    const cell = edge >> 2;
    const direction = edge & 3;
    const other = next[edge];
    if (root(cell) === root(other)) continue;
    parents[root(cell)] = root(other);
    tiles[cell] |= 1 << direction;
    tiles[other] |= 1 << (direction ^ 2);
  }
  return tiles;
}

function scramble(n: number, tiles: Uint8Array, stream: ChaChaStream): void {
  const next = neighbours(n);
  const options = new Uint8Array(4);
  let blank = n * n - 1;
  let previous = blank;
  for (let moves = maxMovesFor(n); moves > 0; moves--) {
    let count = 0;
    for (let direction = 0; direction < 4; direction++) {
      const other = next[blank * 4 + direction];
      // Counted without a branch, which the processor could not predict.
      options[count] = other;
      count += (~other & -(other ^ previous)) >>> 31;
    }
    previous = blank;
    blank = options[stream.below(count)];
    tiles[previous] = tiles[blank];
    tiles[blank] = BLANK;
  }
}

/** The official input for a seed, byte for byte. */
function generate(seed: bigint): string {
  const n = MIN_N + Number(seed % BigInt(MAX_N - MIN_N + 1));
  const stream = new ChaChaStream(seed);
  const tiles = spanningTree(n, stream);
  scramble(n, tiles, stream);
  return formatPuzzle({ n, maxMoves: maxMovesFor(n), tiles });
}

export const problem: Problem = { ...rules, generate };
