import type { Deadline } from "../../contracts/index.ts";
import { Heap } from "./heap.ts";
import { SeenTable } from "./seen-table.ts";

/**
 * Offers one move. `value` ranks the state after it among those of its depth; higher is better.
 * States of equal `hash` (32 bits) are duplicates, at any depth. `group` is a small integer from 0
 * that says which states are alike, for `groupShare`.
 */
export type Offer<Move> = (move: Move, value: number, hash?: number, group?: number) => void;

/** A problem that is solved by a sequence of moves, for beam and chokudai search. */
export interface SearchSpace<State, Move> {
  readonly root: State;
  /** Offers each move from a state, without building the states that they lead to. */
  expand(state: State, offer: Offer<Move>): void;
  /** The state after a move. `spare`, if given, is no longer in use and may be overwritten. */
  next(state: State, move: Move, spare: State | undefined): State;
  /** The true objective, higher being better, or `-Infinity` where a state is no answer yet. */
  score(state: State): number;
  /** No state that follows this one scores more than this. It lets a search end early. */
  bound?(state: State): number;
}

export interface SpaceOptions {
  /** Each state that is built counts as one step. */
  deadline: Deadline;
  /** The most moves in an answer. */
  depth: number;
  /** Drop states whose hash was seen before. On by default. */
  dedupe?: boolean;
  /** The largest share of the width that one group may take. By default, 1. */
  groupShare?: number;
  onBest?(score: number): void;
}

export interface SpaceResult<Move> {
  /** The moves to the best state that was built. */
  moves: Move[];
  score: number;
  /** How many states were built. */
  states: number;
}

interface Trail<Move> {
  readonly before: Trail<Move> | null;
  readonly move: Move;
}

export interface Candidate<State, Move> {
  readonly from: State;
  readonly before: Trail<Move> | null;
  readonly move: Move;
  readonly value: number;
  readonly hash: number | undefined;
  readonly group: number;
}

export type Layer<State, Move> = Heap<Candidate<State, Move>>;

const SEEN_BITS = 20;
const BATCH = 32;

/** What beam and chokudai search share: building the best candidates of one layer. */
export class Explorer<State, Move> {
  /** Whether the deadline has passed. */
  stopped = false;
  states = 0;
  private readonly space: SearchSpace<State, Move>;
  private readonly options: SpaceOptions;
  private readonly seen: SeenTable | null;
  private bestScore = Number.NEGATIVE_INFINITY;
  private bestTrail: Trail<Move> | null = null;
  /** The state being expanded, and the layer that takes its offers. */
  private from: State;
  private trail: Trail<Move> | null = null;
  private into: Layer<State, Move> = new Heap();

  constructor(space: SearchSpace<State, Move>, options: SpaceOptions) {
    this.space = space;
    this.options = options;
    this.seen = options.dedupe === false ? null : new SeenTable(SEEN_BITS);
    this.from = space.root;
  }

  /** Visits the root, and returns the first layer. */
  start(): Layer<State, Move> {
    this.visit(this.space.root, null);
    return this.into;
  }

  /**
   * Builds the best `width` candidates of `layer`, and offers their moves to `into`. `pool`, if
   * given, holds states to overwrite, and receives the new ones.
   */
  advance(
    layer: Layer<State, Move>,
    into: Layer<State, Move>,
    width: number,
    pool?: State[],
  ): void {
    const groupCap = Math.ceil(width * (this.options.groupShare ?? 1));
    const groupSizes: number[] = [];
    const waiting: Candidate<State, Move>[] = [];
    this.into = into;
    let built = 0;
    while (built < width && !this.stopped) {
      const candidate = layer.pop();
      if (candidate === undefined) break;
      const { from, before, move, hash, group } = candidate;
      while (groupSizes.length <= group) groupSizes.push(0);
      if (groupSizes[group] >= groupCap) {
        waiting.push(candidate);
      } else if (hash === undefined || this.seen === null || this.seen.add(hash)) {
        groupSizes[group]++;
        const state = this.space.next(from, move, pool?.[built]);
        if (pool !== undefined) pool[built] = state;
        built++;
        this.visit(state, { before, move });
        if (++this.states % BATCH === 0) this.stopped = this.options.deadline.expired(BATCH);
      }
    }
    for (const candidate of waiting) layer.push(candidate);
  }

  result(): SpaceResult<Move> {
    const moves: Move[] = [];
    for (let trail = this.bestTrail; trail !== null; trail = trail.before) moves.push(trail.move);
    return { moves: moves.reverse(), score: this.bestScore, states: this.states };
  }

  private visit(state: State, trail: Trail<Move> | null): void {
    const score = this.space.score(state);
    if (score > this.bestScore) {
      this.bestScore = score;
      this.bestTrail = trail;
      this.options.onBest?.(score);
    }
    if (this.space.bound !== undefined && this.space.bound(state) <= this.bestScore) return;
    this.from = state;
    this.trail = trail;
    this.space.expand(state, this.offer);
  }

  private readonly offer: Offer<Move> = (move, value, hash, group = 0) => {
    if (hash !== undefined && this.seen?.has(hash)) return;
    this.into.push({ from: this.from, before: this.trail, move, value, hash, group });
  };
}
