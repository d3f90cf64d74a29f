import type { SeenTable } from "./seen-table.ts";

const BUCKETS = 1024;
const FIRST_CAPACITY = 1024;

/** A copy of an array with room for at least `length` items. */
export function grown(array: Int32Array, length: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

/** What a state offers its moves to. */
export interface Offers {
  /** All three are 32-bit integers. A higher value is better; equal hashes are duplicates. */
  offer(move: number, value: number, hash: number): void;
  /** Ends the search: this move completes an answer. */
  finish(move: number): void;
}

/** A candidate is `STRIDE` integers in a row; these are their offsets. */
export const MOVE = 0;
export const VALUE = 1;
export const HASH = 2;
export const LEAF = 3;
export const STRIDE = 4;

/** The candidates of one layer, in the order of their leaves, in one flat array. */
export class Frontier implements Offers {
  data = new Int32Array(FIRST_CAPACITY);
  /** The integers in use. */
  end = 0;
  /** The leaf that is being expanded. */
  leaf = 0;
  finished = false;
  finishingMove = 0;
  private readonly histogram = new Int32Array(BUCKETS);

  offer(move: number, value: number, hash: number): void {
    const at = this.end;
    if (at === this.data.length) this.data = grown(this.data, 0);
    const { data } = this;
    data[at + MOVE] = move;
    data[at + VALUE] = value;
    data[at + HASH] = hash;
    data[at + LEAF] = this.leaf;
    this.end = at + STRIDE;
  }

  finish(move: number): void {
    this.finished = true;
    this.finishingMove = move;
  }

  /** The offset of the best candidate. */
  best(): number {
    const { data, end } = this;
    let best = 0;
    for (let at = STRIDE; at < end; at += STRIDE)
      if (data[at + VALUE] > data[best + VALUE]) best = at;
    return best;
  }

  /**
   * Keeps the best `width` candidates, in their order, in O(candidates), and returns the best value.
   * Among equals at the cut, the earlier are kept.
   */
  select(width: number): number {
    const { data, end, histogram } = this;
    let top = data[VALUE];
    let low = top;
    for (let at = VALUE; at < end; at += STRIDE) {
      top = Math.max(top, data[at]);
      low = Math.min(low, data[at]);
    }
    if (end <= width * STRIDE) return top;
    // The cut lies in [low, high]. Each pass narrows that range to one bucket of it.
    let high = top;
    let room = width;
    while (low < high) {
      const shift = Math.max(0, Math.clz32(BUCKETS - 1) - Math.clz32(high - low));
      histogram.fill(0, 0, ((high - low) >>> shift) + 1);
      for (let at = VALUE; at < end; at += STRIDE) {
        if (data[at] >= low && data[at] <= high) histogram[(high - data[at]) >>> shift]++;
      }
      let bucket = 0;
      while (histogram[bucket] < room) room -= histogram[bucket++];
      high -= bucket * 2 ** shift;
      low = Math.max(low, high - 2 ** shift + 1);
    }
    this.keepFrom(high, room);
    return top;
  }

  /** Keeps all that are above `cut`, and `ties` of those at it. */
  private keepFrom(cut: number, ties: number): void {
    const { data, end } = this;
    let tiesLeft = ties;
    let kept = 0;
    for (let at = 0; at < end; at += STRIDE) {
      const value = data[at + VALUE];
      // Every candidate is copied, and only the count depends on its value: no branch to mispredict.
      data[kept + MOVE] = data[at + MOVE];
      data[kept + VALUE] = value;
      data[kept + HASH] = data[at + HASH];
      data[kept + LEAF] = data[at + LEAF];
      kept += STRIDE * Number(value > cut);
      if (value === cut && tiesLeft-- > 0) kept += STRIDE;
    }
    this.end = kept;
  }

  /** Drops the candidates whose hash `seen` has already, and adds the others' hashes to it. */
  dropSeen(seen: SeenTable): void {
    const { data, end } = this;
    let kept = 0;
    for (let at = 0; at < end; at += STRIDE) {
      const hash = data[at + HASH];
      data[kept + MOVE] = data[at + MOVE];
      data[kept + VALUE] = data[at + VALUE];
      data[kept + HASH] = hash;
      data[kept + LEAF] = data[at + LEAF];
      kept += STRIDE * Number(seen.add(hash));
    }
    this.end = kept;
  }
}
