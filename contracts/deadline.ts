/**
 * How much work a search may still do. It is backed by a clock or by a budget of steps; code that
 * uses only `expired`, `progress` and `slice` is repeatable under a step budget.
 */
export interface Deadline {
  /**
   * Counts `steps` of work (1 unless given) and says whether to stop. It reads the clock, so a hot
   * loop calls it once in a hundred or so steps.
   */
  expired(steps?: number): boolean;
  /** The share of the allowance that is used, from 0 to 1. */
  progress(): number;
  /** Milliseconds left; `Infinity` under a step budget. */
  remainingMs(): number;
  /** A deadline for one phase: `share` (0 to 1) of what is left now. Its steps count here too. */
  slice(share: number): Deadline;
}
