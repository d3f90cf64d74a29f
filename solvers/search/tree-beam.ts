import type { Deadline } from "../../contracts/index.ts";
import { Frontier, grown, HASH, LEAF, MOVE, type Offers, STRIDE, VALUE } from "./frontier.ts";
import { Pacer } from "./pacer.ts";
import { SeenTable } from "./seen-table.ts";

/** One state that the search moves about, instead of copying it. Moves are 32-bit integers. */
export interface TreeState {
  apply(move: number): void;
  /** Takes back the move that was applied last. */
  undo(move: number): void;
  /**
   * Offers each move from the present state, and leaves the state as it was. `value` and `hash` are
   * those that this state was offered with, so that the new ones need only a difference. At the
   * root they are 0, and `last`, the move that led here, is −1.
   */
  expand(offers: Offers, value: number, hash: number, last: number): void;
  /** About how many layers remain, given the best value now. Without it: all up to `depth`. */
  layersLeft?(bestValue: number, depth: number): number;
}

export interface TreeBeamOptions {
  /** Each state that is expanded counts as one step. */
  deadline: Deadline;
  /** The most moves in an answer. */
  depth: number;
  /** States kept at each depth, or `"auto"` for as many as the deadline allows. */
  width: number | "auto";
  /** Bounds on an automatic width. Each unit of width takes about 200 bytes. */
  minWidth?: number;
  maxWidth?: number;
  /** Drop states whose hash was seen before, at any depth. On by default. */
  dedupe?: boolean;
}

export interface TreeBeamResult {
  /** The moves up to a `finish`; without one, to the best state of the last layer. */
  moves: number[];
  finished: boolean;
  /** How many states were expanded, in all and at most at one depth. */
  states: number;
  width: number;
  /** Whether the deadline ended the search. */
  truncated: boolean;
}

const DEFAULT_MAX_WIDTH = 500_000;
const SEEN_BITS = 18;
/** How many states share one look at the deadline. */
const BATCH = 128;

/**
 * The leaves of the search tree, all at one depth, from left to right. Leaf i is reached from leaf
 * i − 1 by going `lengths[i]` levels up, and then down along its share of `moves`.
 */
class Tour {
  lengths = new Int32Array(BATCH);
  moves = new Int32Array(BATCH);
  leaves = 0;
  /** The part of `moves` in use. Those before `start` are common to all leaves. */
  start = 0;
  end = 0;
  /** The moves from the leaves. */
  readonly frontier = new Frontier();

  /** Shortens the first leaf's way down to where the others branch off it. */
  dropCommonMoves(): void {
    let longest = 0;
    for (let leaf = 1; leaf < this.leaves; leaf++) longest = Math.max(longest, this.lengths[leaf]);
    this.start = this.lengths[0] - longest;
    this.lengths[0] = longest;
  }
}

class TreeBeam {
  states = 0;
  depth = 0;
  tour = new Tour();
  /** The moves to the leaf in hand. The first `applied` of them are applied to the state. */
  readonly path: number[] = [];
  private applied = 0;
  private spare = new Tour();
  private readonly state: TreeState;
  private readonly deadline: Deadline;

  constructor(state: TreeState, deadline: Deadline) {
    this.state = state;
    this.deadline = deadline;
    this.tour.leaves = 1;
    state.expand(this.tour.frontier, 0, 0, -1);
  }

  /**
   * Makes each candidate a leaf, and expands it. Only branches that lead to one are applied. If the
   * deadline passes, the old layer stays, and the answer is false.
   */
  advance(): boolean {
    const { state, path, depth, tour, spare: next } = this;
    const { lengths, moves } = tour;
    const { data, end } = tour.frontier;
    const offers = next.frontier;
    offers.end = 0;
    if (next.lengths.length < end / STRIDE) next.lengths = grown(next.lengths, end / STRIDE);
    // The new tour has no edge but those of the old one, and one for each candidate.
    const room = tour.end + end / STRIDE;
    if (next.moves.length < room) next.moves = grown(next.moves, room);
    const { lengths: nextLengths, moves: nextMoves } = next;
    path.push(0);
    let { applied } = this;
    let leaf = 0;
    let read = tour.start;
    let written = 0;
    let count = 0;
    let expired = false;
    for (let at = 0; at < end && !offers.finished && !expired; at += STRIDE) {
      if (applied > depth) state.undo(path[--applied]);
      for (const parent = data[at + LEAF]; leaf <= parent; leaf++) {
        const fork = depth - lengths[leaf];
        while (applied > fork) state.undo(path[--applied]);
        for (let level = fork; level < depth; level++) path[level] = moves[read++];
      }
      path[depth] = data[at + MOVE];
      nextLengths[count] = depth + 1 - applied;
      while (applied <= depth) {
        const move = path[applied++];
        nextMoves[written++] = move;
        state.apply(move);
      }
      offers.leaf = count++;
      state.expand(offers, data[at + VALUE], data[at + HASH], data[at + MOVE]);
      if (count % BATCH === 0) expired = this.deadline.expired(BATCH);
    }
    this.applied = applied;
    this.states += count;
    if (expired && !offers.finished) return false;
    next.leaves = count;
    next.end = written;
    next.dropCommonMoves();
    this.spare = tour;
    this.tour = next;
    this.depth++;
    return true;
  }

  /** Returns the state to the root, and gives the moves to a leaf. */
  unwind(leaf: number): number[] {
    const { path, depth, tour } = this;
    while (this.applied > 0) this.state.undo(path[--this.applied]);
    let read = tour.start;
    for (let passed = 0; passed <= leaf; passed++) {
      for (let level = depth - tour.lengths[passed]; level < depth; level++) {
        path[level] = tour.moves[read++];
      }
    }
    return path.slice(0, depth);
  }
}

/**
 * Beam search that never copies a state: it walks the tree of the states that it keeps, with
 * `apply` and `undo`. The state is back at the root when it returns.
 */
export function treeBeamSearch(state: TreeState, options: TreeBeamOptions): TreeBeamResult {
  const { deadline } = options;
  const beam = new TreeBeam(state, deadline);
  const pacer = new Pacer(deadline, options.maxWidth ?? DEFAULT_MAX_WIDTH, options.minWidth);
  const seen = options.dedupe === false ? null : new SeenTable(SEEN_BITS);
  let bestValue: number | null = null;
  let widest = 0;
  let truncated = false;
  while (!beam.tour.frontier.finished && beam.depth + 1 < options.depth && !truncated) {
    const { frontier, leaves } = beam.tour;
    if (frontier.end === 0) break;
    const allLayers = options.depth - beam.depth;
    const estimate = bestValue === null ? undefined : state.layersLeft?.(bestValue, beam.depth);
    const layers = Math.min(allLayers, estimate ?? allLayers);
    bestValue = frontier.select(
      options.width === "auto" ? pacer.next(leaves, layers) : options.width,
    );
    if (seen !== null) frontier.dropSeen(seen);
    if (frontier.end === 0) break;
    widest = Math.max(widest, frontier.end / STRIDE);
    truncated = !beam.advance() || deadline.expired(beam.tour.leaves % BATCH);
  }
  const { frontier } = beam.tour;
  const { finished, data } = frontier;
  const best = frontier.best();
  const moves = beam.unwind(finished ? frontier.leaf : frontier.end > 0 ? data[best + LEAF] : 0);
  if (finished) moves.push(frontier.finishingMove);
  else if (frontier.end > 0) moves.push(data[best + MOVE]);
  return { moves, finished, states: beam.states, width: widest, truncated: truncated && !finished };
}
