import type { ParamsOf, Random } from "../../../contracts/index.ts";
import { BLANK, neighbours, type Puzzle } from "../../../scorer/sliding-tree/board.ts";
import { points } from "../../../scorer/sliding-tree/score.ts";
import { type Offers, type SearchSpace, type SpaceOptions, Zobrist } from "../../search/index.ts";
import { Evaluation, type Weights, weightParams } from "./evaluation.ts";

export interface Position {
  readonly tiles: Uint8Array;
  blank: number;
  /** Where the blank was before, or −1. */
  previous: number;
  moves: number;
  hash: number;
  local: number;
  global: number;
  treeSize: number;
}

export const SPACE_WEIGHTS: Weights = {
  edges: 1,
  treeSize: 0.03,
  cycles: 1.5,
  density: 0,
  offBoard: 0.5,
};

/**
 * The parameters that beam and chokudai search both have. Boards compete only with others of their
 * depth, so a weight for moves would change nothing: `depth` bounds the moves instead.
 */
export const SPACE_PARAMS = {
  depth: {
    type: "int",
    default: 0,
    min: 0,
    description: "the most moves; 0: all that are allowed",
  },
  dedupe: { type: "bool", default: true, description: "drop boards that were seen before" },
  blankShare: {
    type: "real",
    default: 0.04,
    min: 0.001,
    max: 1,
    description: "the largest share of the width for one place of the blank",
  },
  ...weightParams(SPACE_WEIGHTS),
} as const;

/**
 * The puzzle as a tree of single moves. A move is ranked by its own local terms and its parent's
 * global terms, so that only the boards that are kept are scanned.
 */
export class MoveSpace implements SearchSpace<Position, number> {
  readonly root: Position;
  private readonly puzzle: Puzzle;
  private readonly neighbours: Int8Array;
  private readonly evaluation: Evaluation;
  private readonly zobrist: Zobrist;

  constructor(puzzle: Puzzle, weights: Weights, random: Random) {
    const { n, tiles } = puzzle;
    this.puzzle = puzzle;
    this.neighbours = neighbours(n);
    this.evaluation = new Evaluation(n, weights);
    this.zobrist = new Zobrist(n * n, 16, random);
    this.root = {
      tiles,
      blank: tiles.indexOf(BLANK),
      previous: -1,
      moves: 0,
      hash: this.zobrist.hash(tiles),
      local: this.evaluation.local(tiles),
      global: this.evaluation.global(tiles),
      treeSize: this.evaluation.forest.treeSize,
    };
  }

  /** The search options that the shared parameters stand for. */
  options(params: ParamsOf<typeof SPACE_PARAMS>): Omit<SpaceOptions, "deadline"> {
    const { maxMoves } = this.puzzle;
    const depth = Math.min(params.depth || maxMoves, maxMoves);
    return { depth, dedupe: params.dedupe, groupShare: params.blankShare };
  }

  expand(position: Position, offers: Offers): void {
    const { tiles, blank, local, global } = position;
    for (let direction = 0; direction < 4; direction++) {
      const target = this.neighbours[blank * 4 + direction];
      if (target < 0 || target === position.previous) continue;
      const value = local + global + this.evaluation.localChange(tiles, blank, direction, target);
      offers.offer(direction, value, this.hashAfter(position, target), target);
    }
  }

  next(from: Position, direction: number, spare: Position | undefined): Position {
    const { evaluation } = this;
    const target = this.neighbours[from.blank * 4 + direction];
    const to = spare ?? { ...from, tiles: new Uint8Array(from.tiles.length) };
    to.tiles.set(from.tiles);
    to.tiles[from.blank] = from.tiles[target];
    to.tiles[target] = BLANK;
    to.blank = target;
    to.previous = from.blank;
    to.moves = from.moves + 1;
    to.hash = this.hashAfter(from, target);
    to.local = from.local + evaluation.localChange(from.tiles, from.blank, direction, target);
    to.global = evaluation.global(to.tiles);
    to.treeSize = evaluation.forest.treeSize;
    return to;
  }

  score({ treeSize, moves }: Position): number {
    return points(this.puzzle, treeSize, moves);
  }

  bound({ tiles, moves }: Position): number {
    return points(this.puzzle, tiles.length - 1, moves + 1);
  }

  private hashAfter({ tiles, blank, hash }: Position, target: number): number {
    const tile = tiles[target];
    return (
      hash ^ this.zobrist.change(blank, BLANK, tile) ^ this.zobrist.change(target, tile, BLANK)
    );
  }
}
