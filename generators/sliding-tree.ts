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

const optionTables = new Map<number, Uint16Array>();

/**
 * A state of the walk is `cell * 5 + the direction that led there`, or `+ 4` at the start. Its row
 * holds how many options it has, and then the state after each.
 */
function optionsFor(n: number): Uint16Array {
  const known = optionTables.get(n);
  if (known !== undefined) return known;
  const next = neighbours(n);
  const table = new Uint16Array(n * n * 25);
  for (let state = 0; state < n * n * 5; state++) {
    for (let direction = 0; direction < 4; direction++) {
      const cell = next[Math.floor(state / 5) * 4 + direction];
      if (cell >= 0 && (direction ^ 2) !== state % 5)
        table[state * 5 + ++table[state * 5]] = cell * 5 + direction;
    }
  }
  optionTables.set(n, table);
  return table;
}

function scramble(n: number, tiles: Uint8Array, stream: ChaChaStream): void {
  const options = optionsFor(n);
  let blank = n * n - 1;
  let state = blank * 5 + 4;
  for (let moves = maxMovesFor(n); moves > 0; moves--) {
    state = options[state * 5 + 1 + stream.below(options[state * 5])];
    const cell = (state / 5) | 0;
    tiles[blank] = tiles[cell];
    blank = cell;
  }
  tiles[blank] = BLANK;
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
