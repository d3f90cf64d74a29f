import { type Board, fallingOf, risingOf } from "./format.ts";

/**
 * The cells of a largest set of bishops. An open cell is an edge between its two diagonals, so the
 * set is a maximum bipartite matching; `nodes` counts the steps of Kuhn's augmenting search.
 */
export function placeBishops({ n, open }: Board): { cells: number[]; nodes: number } {
  const byRising: number[][] = Array.from({ length: 2 * n - 1 }, () => []);
  for (const cell of open) byRising[risingOf(n, cell)].push(cell);
  const byFalling = new Map<number, number>();
  let nodes = 0;
  const augment = (rising: number, tried: Set<number>): boolean => {
    nodes++;
    return byRising[rising].some((cell) => {
      const falling = fallingOf(n, cell);
      if (tried.has(falling)) return false;
      tried.add(falling);
      const holder = byFalling.get(falling);
      if (holder !== undefined && !augment(risingOf(n, holder), tried)) return false;
      byFalling.set(falling, cell);
      return true;
    });
  };
  for (const rising of byRising.keys()) augment(rising, new Set());
  return { cells: [...byFalling.values()], nodes };
}
