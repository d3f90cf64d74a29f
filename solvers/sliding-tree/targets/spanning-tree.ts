import type { Random } from "../../../contracts/index.ts";
import { BLANK, neighbours } from "../../../scorer/sliding-tree/board.ts";

/** A spanning tree of every cell but the blank, that can trade an edge for another. */
export class SpanningTree {
  /** The tile that each cell needs. */
  readonly kinds: Uint8Array;
  /** The grid's edges that the tree has not, as `cell * 4 + direction`. */
  readonly absent: number[] = [];
  /** After `findCuts`: the cells whose edge to their parent may go. */
  readonly cuts: Uint8Array;
  /** The direction of each cell's parent, and that parent; the root is its own. */
  readonly up: Uint8Array;
  readonly parents: Uint8Array;
  private readonly next: Int8Array;
  private readonly marks: Int32Array;
  private stamp = 0;
  /** How many cells of `cuts` lie on the way up from the new edge's first end. */
  private firstSide = 0;

  /** A random tree, grown from the middle so that its paths to the root are short. */
  constructor(n: number, blank: number, random: Random) {
    const cells = n * n;
    this.next = neighbours(n);
    this.kinds = new Uint8Array(cells);
    this.cuts = new Uint8Array(cells);
    this.up = new Uint8Array(cells);
    this.parents = new Uint8Array(cells);
    this.marks = new Int32Array(cells);
    const middle = (n >> 1) * (n + 1);
    const root = middle === blank ? middle - 1 : middle;
    this.parents[root] = root;
    const open = [0, 1, 2, 3].map((direction) => root * 4 + direction);
    while (open.length > 0) {
      const pick = random.int(open.length);
      const edge = open[pick];
      open[pick] = open[open.length - 1];
      open.pop();
      const cell = this.next[edge];
      if (cell < 0 || cell === blank || this.kinds[cell] !== BLANK) continue;
      this.toggle(edge);
      this.parents[cell] = edge >> 2;
      this.up[cell] = (edge & 3) ^ 2;
      for (let direction = 0; direction < 4; direction++) open.push(cell * 4 + direction);
    }
    this.next.forEach((other, edge) => {
      const cell = edge >> 2;
      if (other > cell && ((this.kinds[cell] >> (edge & 3)) & 1) === 0) this.absent.push(edge);
    });
  }

  /**
   * Finds the edges that an absent one can be traded for, and returns their count: those on the cycle
   * that it closes or, if it joins the blank to the tree, those of the leaves that could be blank.
   */
  findCuts(edge: number): number {
    const first = edge >> 2;
    const second = this.next[edge];
    if (this.kinds[first] !== BLANK && this.kinds[second] !== BLANK)
      return this.findCycle(first, second);
    const { kinds, up, cuts, parents } = this;
    let count = 0;
    for (let cell = 0; cell < kinds.length; cell++) {
      const leaf = kinds[cell] === 1 << up[cell] && parents[cell] !== cell;
      if (leaf && cell !== first && cell !== second) cuts[count++] = cell;
    }
    return count;
  }

  private findCycle(first: number, second: number): number {
    const { marks, parents, cuts } = this;
    const stamp = ++this.stamp;
    // The ends climb in turns, until one comes to a cell that the other has passed.
    let a = first;
    let b = second;
    let meeting = -1;
    marks[a] = stamp;
    marks[b] = -stamp;
    while (meeting < 0) {
      a = parents[a];
      if (marks[a] === -stamp) {
        meeting = a;
      } else {
        marks[a] = stamp;
        b = parents[b];
        if (marks[b] === stamp) meeting = b;
        marks[b] = -stamp;
      }
    }
    let length = 0;
    for (let cell = first; cell !== meeting; cell = parents[cell]) cuts[length++] = cell;
    this.firstSide = length;
    for (let cell = second; cell !== meeting; cell = parents[cell]) cuts[length++] = cell;
    return length;
  }

  /** Adds the absent edge of that index, and cuts the edge above `cuts[place]`. */
  trade(index: number, place: number): void {
    const { parents, up } = this;
    const edge = this.absent[index];
    const cut = this.cuts[place];
    const reversed = this.next[edge] * 4 + ((edge & 3) ^ 2);
    const firstBlank = this.kinds[edge >> 2] === BLANK;
    const secondBlank = this.kinds[reversed >> 2] === BLANK;
    this.absent[index] = cut * 4 + up[cut];
    this.toggle(edge);
    this.toggle(this.absent[index]);
    // The part that was cut off now hangs from the new edge, so its way up is reversed.
    let hook = firstBlank || (!secondBlank && place < this.firstSide) ? edge : reversed;
    for (;;) {
      const cell = hook >> 2;
      const following = parents[cell] * 4 + (up[cell] ^ 2);
      parents[cell] = this.next[hook];
      up[cell] = hook & 3;
      if (cell === cut || firstBlank || secondBlank) return;
      hook = following;
    }
  }

  private toggle(edge: number): void {
    this.kinds[edge >> 2] ^= 1 << (edge & 3);
    this.kinds[this.next[edge]] ^= 1 << ((edge & 3) ^ 2);
  }
}
