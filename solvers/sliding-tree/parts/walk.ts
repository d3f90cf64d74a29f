import type { Random } from "../../../contracts/index.ts";
import { BLANK, neighbours, type Puzzle } from "../../../scorer/sliding-tree/board.ts";
import { points } from "../../../scorer/sliding-tree/score.ts";
import type { LocalState } from "../../search/index.ts";
import { Evaluation, type Weights } from "./evaluation.ts";

const MAX_REACH = 200;

/** The parameters that hill-climbing and annealing both have, beside the weights. */
export const WALK_PARAMS = {
  reach: {
    type: "int",
    default: 50,
    min: 1,
    max: MAX_REACH,
    description: "the most moves that one proposal adds",
  },
  retract: {
    type: "int",
    default: 18,
    min: 0,
    max: MAX_REACH,
    description: "the most moves that one proposal first takes back",
  },
  moves: { type: "real", default: 0.02, min: 0, max: 1000, description: "penalty for each move" },
  noise: {
    type: "real",
    default: 7,
    min: 0,
    description: "the randomness of a walk's steps, in units of value; 0 is greedy",
  },
  slack: {
    type: "real",
    default: 2,
    min: 0,
    description: "a proposal is scanned only if its cheap terms come this close to acceptance",
  },
} as const;

export interface WalkOptions extends Weights {
  reach: number;
  retract: number;
  moves: number;
  noise: number;
  slack: number;
}

/**
 * An answer under local search. A proposal takes back a few of the last moves, walks the blank with
 * a noisy greed, and stops where the walk looked best by the local terms.
 */
export class Walk implements LocalState<Uint8Array> {
  private readonly puzzle: Puzzle;
  private readonly options: WalkOptions;
  private readonly next: Int8Array;
  private readonly evaluation: Evaluation;
  /** The accepted answer, and what it leads to. */
  private readonly path: Uint8Array;
  private readonly tiles: Uint8Array;
  private length = 0;
  /** How long the path may be for now. */
  private allowance: number;
  private blank = 0;
  private global = 0;
  private treeSize = 0;
  /** The proposal: `kept` moves of the path, then `added` moves of `tail`, on a scratch board. */
  private readonly tail = new Uint8Array(MAX_REACH);
  private readonly trial: Uint8Array;
  private trialBlank = 0;
  private trialGlobal = 0;
  private kept = 0;
  private added = 0;

  constructor(puzzle: Puzzle, options: WalkOptions) {
    this.puzzle = puzzle;
    this.options = options;
    this.next = neighbours(puzzle.n);
    this.evaluation = new Evaluation(puzzle.n, options);
    this.path = new Uint8Array(puzzle.maxMoves);
    this.allowance = puzzle.maxMoves;
    this.tiles = puzzle.tiles.slice();
    this.trial = puzzle.tiles.slice();
    this.restart();
  }

  restart(): void {
    this.tiles.set(this.puzzle.tiles);
    this.length = 0;
    this.blank = this.tiles.indexOf(BLANK);
    this.global = this.evaluation.global(this.tiles);
    this.treeSize = this.evaluation.forest.treeSize;
    this.rollback();
  }

  /** Early moves are never revised, so the moves are given out evenly over the time. */
  onProgress(progress: number): void {
    const { maxMoves } = this.puzzle;
    this.allowance = Math.min(maxMoves, Math.ceil(this.options.reach + progress * maxMoves));
  }

  value(): number {
    const { evaluation, tiles } = this;
    return evaluation.local(tiles) + evaluation.global(tiles) - this.options.moves * this.length;
  }

  score(): number {
    return points(this.puzzle, this.treeSize, this.length);
  }

  snapshot(): Uint8Array {
    return this.path.slice(0, this.length);
  }

  propose(random: Random, threshold: number): number {
    const { options } = this;
    const retracted = Math.min(this.length, random.int(options.retract + 1));
    this.kept = this.length - retracted;
    let change = options.moves * retracted;
    for (let move = this.length - 1; move >= this.kept; move--) {
      change += this.slide(this.path[move] ^ 2);
    }
    change += this.wander(random, threshold - options.slack - change);
    if (this.added === 0) return Number.NEGATIVE_INFINITY;
    this.trialGlobal = this.evaluation.global(this.trial);
    return change + this.trialGlobal - this.global;
  }

  commit(): void {
    for (let move = 0; move < this.added; move++) this.path[this.kept + move] = this.tail[move];
    this.length = this.kept + this.added;
    this.tiles.set(this.trial);
    this.blank = this.trialBlank;
    this.global = this.trialGlobal;
    this.treeSize = this.evaluation.forest.treeSize;
  }

  rollback(): void {
    this.trial.set(this.tiles);
    this.trialBlank = this.blank;
  }

  /**
   * Walks on from the kept moves, and returns to the best point of the walk, whose gain it returns.
   * `added` is 0 if no point gains at least `needed`.
   */
  private wander(random: Random, needed: number): number {
    const { tail, kept } = this;
    const steps = Math.min(this.options.reach, this.allowance - kept);
    // The first move neither undoes the last kept move nor repeats the one taken back.
    let barred = kept > 0 ? 1 << (this.path[kept - 1] ^ 2) : 0;
    if (kept < this.length) barred |= 1 << this.path[kept];
    let gain = 0;
    let bestGain = needed;
    let made = 0;
    this.added = 0;
    for (; made < steps; made++) {
      const direction = this.choose(barred, random.int32());
      if (direction < 0) break;
      gain += this.slide(direction) - this.options.moves;
      tail[made] = direction;
      barred = 1 << (direction ^ 2);
      if (gain > bestGain) {
        bestGain = gain;
        this.added = made + 1;
      }
    }
    if (this.added > 0) while (made > this.added) this.slide(tail[--made] ^ 2);
    return bestGain;
  }

  /** The open direction that looks best once each has a byte of `bits` added as noise; or −1. */
  private choose(barred: number, bits: number): number {
    const { trial, trialBlank } = this;
    const scale = this.options.noise / 256;
    let choice = -1;
    let best = Number.NEGATIVE_INFINITY;
    for (let direction = 0; direction < 4; direction++) {
      const target = this.next[trialBlank * 4 + direction];
      if (target < 0 || ((barred >> direction) & 1) === 1) continue;
      const change = this.evaluation.localChange(trial, trialBlank, direction, target);
      const appeal = change + scale * ((bits >> (8 * direction)) & 255);
      if (appeal > best) {
        best = appeal;
        choice = direction;
      }
    }
    return choice;
  }

  /** Moves the scratch board's blank, and returns the change in the local terms. */
  private slide(direction: number): number {
    const { trial, trialBlank } = this;
    const target = this.next[trialBlank * 4 + direction];
    const change = this.evaluation.localChange(trial, trialBlank, direction, target);
    trial[trialBlank] = trial[target];
    trial[target] = BLANK;
    this.trialBlank = target;
    return change;
  }
}
