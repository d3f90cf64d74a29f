import type { Random } from "../../contracts/index.ts";

/**
 * Zobrist hashing: a state's hash is the XOR of one random 32-bit key for each place and what it
 * holds, so that a change to one place updates the hash in O(1).
 */
export class Zobrist {
  private readonly keys: Int32Array;
  private readonly kinds: number;

  /** For `places` places, each holding an integer in [0, kinds). */
  constructor(places: number, kinds: number, random: Random) {
    this.kinds = kinds;
    this.keys = new Int32Array(places * kinds).map(() => random.int32());
  }

  key(place: number, kind: number): number {
    return this.keys[place * this.kinds + kind];
  }

  /** What to XOR into a hash when `place` changes from one kind to another. */
  change(place: number, from: number, to: number): number {
    return this.key(place, from) ^ this.key(place, to);
  }

  hash(contents: ArrayLike<number>): number {
    let hash = 0;
    for (let place = 0; place < contents.length; place++) hash ^= this.key(place, contents[place]);
    return hash;
  }
}
