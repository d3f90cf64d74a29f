import type { Deadline, Random } from "../../contracts/index.ts";

/**
 * One solution under change, for hill-climbing and annealing. Higher values are better. Every
 * `propose` is followed by one `commit` or one `rollback`.
 */
export interface LocalState<Solution> {
  /** The value that guides the search, computed from scratch. */
  value(): number;
  /**
   * Tries a random change and returns its difference in value. The change is accepted if that is
   * at least `threshold`; one that is sure to fall short may return `-Infinity` early.
   */
  propose(random: Random, threshold: number): number;
  commit(): void;
  rollback(): void;
  /** A copy of the solution. Called only on a new best. */
  snapshot(): Solution;
  /** The true objective, if it is not the value. Called after each commit. */
  score?(): number;
  /** Annealing tells its progress (0 to 1) now and then. The value may change with it. */
  onProgress?(progress: number): void;
  /** Starts again from a new solution. Without it, a hill-climb never restarts. */
  restart?(random: Random): void;
}

export interface LocalOptions {
  deadline: Deadline;
  random: Random;
  /** Recompute the value after every step, and throw if the differences have drifted from it. */
  check?: boolean;
  onBest?(score: number): void;
}

export interface LocalResult<Solution> {
  solution: Solution;
  score: number;
  iterations: number;
  accepted: number;
}

/** How many proposals share one look at the deadline. Each counts as one step. */
export const BATCH = 64;
const DRIFT_TOLERANCE = 1e-6;

/** What every local search does with a proposal: accept or undo it, and keep the best solution. */
export class LocalWalk<Solution> {
  readonly result: LocalResult<Solution>;
  private readonly state: LocalState<Solution>;
  private readonly options: LocalOptions;
  private value: number;

  constructor(state: LocalState<Solution>, options: LocalOptions) {
    this.state = state;
    this.options = options;
    this.value = state.value();
    const score = state.score?.() ?? this.value;
    this.result = { solution: state.snapshot(), score, iterations: 0, accepted: 0 };
    options.onBest?.(score);
  }

  /** Makes one proposal, and returns the change in value: 0 if it was refused. */
  step(threshold: number): number {
    const difference = this.state.propose(this.options.random, threshold);
    const accepted = difference >= threshold && difference !== Number.NEGATIVE_INFINITY;
    this.result.iterations++;
    if (accepted) {
      this.state.commit();
      this.value += difference;
      this.result.accepted++;
      this.keepIfBest();
    } else {
      this.state.rollback();
    }
    if (this.options.check) this.verify(accepted ? "commit" : "rollback");
    return accepted ? difference : 0;
  }

  advance(progress: number): void {
    if (this.state.onProgress === undefined) return;
    this.state.onProgress(progress);
    if (this.options.check || this.state.score === undefined) this.value = this.state.value();
  }

  restart(): void {
    this.state.restart?.(this.options.random);
    this.value = this.state.value();
    this.keepIfBest();
  }

  private keepIfBest(): void {
    const score = this.state.score?.() ?? this.value;
    if (score <= this.result.score) return;
    this.result.score = score;
    this.result.solution = this.state.snapshot();
    this.options.onBest?.(score);
  }

  private verify(after: string): void {
    const actual = this.state.value();
    if (Math.abs(actual - this.value) <= DRIFT_TOLERANCE * Math.max(1, Math.abs(actual))) return;
    throw new Error(
      `after the ${after} of proposal ${this.result.iterations}, value() is ${actual}, ` +
        `but the differences add up to ${this.value}`,
    );
  }
}
