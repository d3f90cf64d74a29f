/** A tile is the set of sides that it has a line toward. Direction `d` is the bit `1 << d`. */
export const LEFT = 1;
export const UP = 2;
export const RIGHT = 4;
export const DOWN = 8;
export const BLANK = 0;

/** The letter of each direction. The opposite of direction `d` is `d ^ 2`. */
export const LETTERS = "LURD";

/** A board. Cells are numbered row by row. */
export interface Puzzle {
  readonly n: number;
  readonly maxMoves: number;
  readonly tiles: Uint8Array;
}

export function maxMovesFor(n: number): number {
  return 2 * n ** 3;
}

const neighbourTables = new Map<number, Int8Array>();

/** At `cell * 4 + direction`: the cell next to `cell`, or −1 off the board. Shared; do not write. */
export function neighbours(n: number): Int8Array {
  let table = neighbourTables.get(n);
  if (table === undefined) {
    table = new Int8Array(n * n * 4);
    for (let cell = 0; cell < n * n; cell++) {
      table[cell * 4] = cell % n > 0 ? cell - 1 : -1;
      table[cell * 4 + 1] = cell >= n ? cell - n : -1;
      table[cell * 4 + 2] = cell % n < n - 1 ? cell + 1 : -1;
      table[cell * 4 + 3] = cell < n * (n - 1) ? cell + n : -1;
    }
    neighbourTables.set(n, table);
  }
  return table;
}
