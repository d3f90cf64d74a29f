import type { SolveContext } from "../../../contracts/index.ts";
import { parseBoard, risingOf } from "../../../scorer/bishops/format.ts";

/** How a strategy knows whether a cell is attacked. */
export interface Guard {
  isFree(cell: number): boolean;
  /** Puts a bishop down (+1) or takes it up (−1). */
  change(cell: number, by: number): void;
}

export const SEARCH_PARAMS = {
  split: { type: "bool", default: true, description: "search the two colours of squares apart" },
  bound: {
    type: "bool",
    default: false,
    description: "give up when too few cells remain to do better",
  },
} as const;

const NODES_PER_REPORT = 1 << 12;

/**
 * Takes the open cells in order, with a bishop and without. An unproven count is no answer, so the
 * search does not stop for the clock: a slow strategy gets its TLE. Only a step budget cuts it short.
 */
export function backtrack(
  input: string,
  makeGuard: (n: number) => Guard,
  { split, bound }: { split: boolean; bound: boolean },
  { deadline, metric }: SolveContext<unknown>,
): string {
  const { n, open } = parseBoard(input);
  const guard = makeGuard(n);
  const counted = deadline.remainingMs() === Number.POSITIVE_INFINITY;
  let nodes = 0;
  let truncated = false;

  const mostOn = (cells: readonly number[]): number => {
    let most = 0;
    const visit = (index: number, placed: number): void => {
      if (++nodes % NODES_PER_REPORT === 0) {
        metric("nodes", nodes);
        truncated = counted && deadline.expired(NODES_PER_REPORT);
      }
      if (placed > most) most = placed;
      if (index === cells.length || truncated) return;
      if (bound && placed + cells.length - index <= most) return;
      if (guard.isFree(cells[index])) {
        guard.change(cells[index], 1);
        visit(index + 1, placed + 1);
        guard.change(cells[index], -1);
      }
      visit(index + 1, placed);
    };
    visit(0, 0);
    return most;
  };

  const ofColour = (colour: number): number[] =>
    open.filter((cell) => risingOf(n, cell) % 2 === colour);
  const total = split ? mostOn(ofColour(0)) + mostOn(ofColour(1)) : mostOn(open);
  metric("nodes", nodes);
  if (truncated) metric("truncated", true);
  return `${total}\n`;
}
