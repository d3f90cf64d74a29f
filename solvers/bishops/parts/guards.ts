import { fallingOf, risingOf } from "../../../scorer/bishops/format.ts";
import type { Guard } from "./backtracking.ts";

/** One count for each diagonal: O(1) to ask, and to change. */
export function diagonalGuard(n: number): Guard {
  const rising = Int8Array.from({ length: n * n }, (_, cell) => risingOf(n, cell));
  const falling = Int8Array.from({ length: n * n }, (_, cell) => fallingOf(n, cell));
  const onRising = new Int8Array(2 * n);
  const onFalling = new Int8Array(2 * n);
  return {
    isFree: (cell) => onRising[rising[cell]] === 0 && onFalling[falling[cell]] === 0,
    change(cell, by) {
      onRising[rising[cell]] += by;
      onFalling[falling[cell]] += by;
    },
  };
}

/** For each cell, the cells of its four rays, each ray from near to far. */
function raysOf(n: number): Int8Array[] {
  return Array.from({ length: n * n }, (_, cell) => {
    const cells: number[] = [];
    for (const down of [-1, 1]) {
      for (const right of [-1, 1]) {
        let row = Math.floor(cell / n) + down;
        let column = (cell % n) + right;
        for (; row >= 0 && row < n && column >= 0 && column < n; row += down, column += right) {
          cells.push(row * n + column);
        }
      }
    }
    return Int8Array.from(cells);
  });
}

/** A count of attackers for each cell: O(1) to ask, O(n) to change. */
export function attackGuard(n: number): Guard {
  const rays = raysOf(n);
  const attackers = new Int8Array(n * n);
  return {
    isFree: (cell) => attackers[cell] === 0,
    change(cell, by) {
      const attacked = rays[cell];
      for (let at = 0; at < attacked.length; at++) attackers[attacked[at]] += by;
    },
  };
}

/** Only the bishops themselves: O(n) to ask, O(1) to change. */
export function rayGuard(n: number): Guard {
  const rays = raysOf(n);
  const bishops = new Int8Array(n * n);
  return {
    isFree(cell) {
      const seen = rays[cell];
      for (let at = 0; at < seen.length; at++) if (bishops[seen[at]] !== 0) return false;
      return true;
    },
    change(cell, by) {
      bishops[cell] += by;
    },
  };
}
