import { BLANK, neighbours } from "./board.ts";

/**
 * Finds the connected components of a board. It allocates nothing after its construction, so
 * solvers can call `scan` in a loop; the fields describe the latest scan.
 */
export class Forest {
  /** Tiles in the largest component that has no cycle. */
  treeSize = 0;
  /** That component's label, or −1 if every component has a cycle. */
  treeLabel = -1;
  /** How many components have a cycle. */
  cycles = 0;
  /** For each cell, the label of its component (the first of its cells); −1 for the blank. */
  readonly labels: Int8Array;
  /** By label: the component's tiles, and whether it has a cycle. */
  readonly sizes: Uint8Array;
  readonly cyclic: Uint8Array;
  private readonly next: Int8Array;
  private readonly queue: Uint8Array;

  constructor(n: number) {
    this.next = neighbours(n);
    this.labels = new Int8Array(n * n);
    this.sizes = new Uint8Array(n * n);
    this.cyclic = new Uint8Array(n * n);
    this.queue = new Uint8Array(n * n);
  }

  scan(tiles: Uint8Array): this {
    const { labels, sizes, cyclic } = this;
    labels.fill(-1);
    this.treeSize = 0;
    this.treeLabel = -1;
    this.cycles = 0;
    for (let cell = 0; cell < labels.length; cell++) {
      if (labels[cell] >= 0 || tiles[cell] === BLANK) continue;
      this.flood(tiles, cell);
      if (cyclic[cell] === 1) {
        this.cycles++;
      } else if (sizes[cell] > this.treeSize) {
        this.treeSize = sizes[cell];
        this.treeLabel = cell;
      }
    }
    return this;
  }

  private flood(tiles: Uint8Array, start: number): void {
    const { labels, next, queue } = this;
    let size = 1;
    let edgeEnds = 0;
    queue[0] = start;
    labels[start] = start;
    for (let head = 0; head < size; head++) {
      const cell = queue[head];
      for (let lines = tiles[cell]; lines !== 0; lines &= lines - 1) {
        const direction = 31 - Math.clz32(lines & -lines);
        const other = next[cell * 4 + direction];
        if (other < 0 || ((tiles[other] >> (direction ^ 2)) & 1) === 0) continue;
        edgeEnds++;
        if (labels[other] < 0) {
          labels[other] = start;
          queue[size++] = other;
        }
      }
    }
    this.sizes[start] = size;
    // A connected graph is a tree exactly when it has one edge fewer than it has vertices.
    this.cyclic[start] = edgeEnds === 2 * (size - 1) ? 0 : 1;
  }
}
