import type { ParamDeclarations } from "../../../contracts/index.ts";
import { neighbours } from "../../../scorer/sliding-tree/board.ts";
import { Forest } from "../../../scorer/sliding-tree/forest.ts";

const TERMS = {
  edges: "reward for each joined pair of tiles",
  treeSize: "reward for each tile in the largest tree",
  cycles: "penalty for each component with a cycle",
  density: "reward for the share of its bounding box that the largest tree fills",
  offBoard: "penalty for each line that points off the board",
};

export type Weights = Record<keyof typeof TERMS, number>;
type WeightParams = Record<keyof Weights, { type: "real"; default: number }>;

/** Declares each term's weight as a parameter. A weight of 0 switches its term off. */
export function weightParams(defaults: Weights): WeightParams {
  const declared: ParamDeclarations = {};
  for (const [name, description] of Object.entries(TERMS)) {
    const weight = defaults[name as keyof Weights];
    declared[name] = { type: "real", default: weight, min: 0, max: 1000, description };
  }
  return declared as WeightParams;
}

function bitCount(tile: number): number {
  return (tile & 1) + ((tile >> 1) & 1) + ((tile >> 2) & 1) + (tile >> 3);
}

/**
 * The value of a board, in two parts. The *local* terms (edges, lines off the board) change by an
 * O(1) difference at each move; the *global* ones (tree size, cycles, density) need a scan.
 */
export class Evaluation {
  private readonly weights: Weights;
  /** Describes the board last given to `global`. */
  readonly forest: Forest;
  private readonly n: number;
  /** As `neighbours`, but a side at the rim leads back to its own cell, and is masked out. */
  private readonly around: Uint8Array;
  /** For each cell, its sides that face another cell. */
  private readonly inner: Uint8Array;
  /** At `lines off the board << 4 | joined lines`: the local value of one tile. */
  private readonly worth = new Float64Array(256);

  constructor(n: number, weights: Weights) {
    const { edges, treeSize, cycles, density, offBoard } = weights;
    this.weights = { edges, treeSize, cycles, density, offBoard };
    this.n = n;
    this.forest = new Forest(n);
    this.around = new Uint8Array(n * n * 4);
    this.inner = new Uint8Array(n * n);
    neighbours(n).forEach((other, side) => {
      this.around[side] = other < 0 ? side >> 2 : other;
      if (other >= 0) this.inner[side >> 2] |= 1 << (side & 3);
    });
    for (let key = 0; key < 256; key++) {
      this.worth[key] = edges * bitCount(key & 15) - offBoard * bitCount(key >> 4);
    }
  }

  local(tiles: Uint8Array): number {
    let total = 0;
    tiles.forEach((tile, cell) => {
      const joined = bitCount(tile & this.facing(tiles, cell));
      const off = bitCount(tile & ~this.inner[cell]);
      total += (this.weights.edges * joined) / 2 - this.weights.offBoard * off;
    });
    return total;
  }

  /** The change in `local` when the blank moves in `direction`, to `target`. */
  localChange(tiles: Uint8Array, blank: number, direction: number, target: number): number {
    const tile = tiles[target];
    const { inner, worth } = this;
    // The side toward `target` will face the blank, not the tile that is there now.
    const joinedAfter = tile & this.facing(tiles, blank) & ~(1 << direction);
    const joinedBefore = tile & this.facing(tiles, target);
    return (
      worth[((tile & ~inner[blank]) << 4) | joinedAfter] -
      worth[((tile & ~inner[target]) << 4) | joinedBefore]
    );
  }

  global(tiles: Uint8Array): number {
    const { treeSize, cycles } = this.forest.scan(tiles);
    const { weights } = this;
    const density = weights.density === 0 || treeSize === 0 ? 0 : treeSize / this.boundingBox();
    return weights.treeSize * treeSize - weights.cycles * cycles + weights.density * density;
  }

  /** The sides of a cell that a neighbour has a line toward. */
  private facing(tiles: Uint8Array, cell: number): number {
    const { around } = this;
    const lines =
      ((tiles[around[cell * 4]] >> 2) & 1) |
      ((tiles[around[cell * 4 + 1]] >> 2) & 2) |
      ((tiles[around[cell * 4 + 2]] << 2) & 4) |
      ((tiles[around[cell * 4 + 3]] << 2) & 8);
    return lines & this.inner[cell];
  }

  private boundingBox(): number {
    const { n } = this;
    const { labels, treeLabel } = this.forest;
    let rows = 0;
    let columns = 0;
    for (let row = 0; row < n; row++) {
      for (let column = 0; column < n; column++) {
        if (labels[row * n + column] !== treeLabel) continue;
        rows |= 1 << row;
        columns |= 1 << column;
      }
    }
    return span(rows) * span(columns);
  }
}

/** The distance from the lowest set bit to the highest, both included. */
function span(bits: number): number {
  return Math.clz32(bits & -bits) - Math.clz32(bits) + 1;
}
