import xor128 from "seedrandom/lib/xor128.js";
import type { Random } from "../../contracts/index.ts";

const UNIT = 2 ** -32;

class Xor128Random implements Random {
  readonly int32: () => number;

  constructor(seed: string) {
    this.int32 = xor128(seed).int32;
  }

  next(): number {
    return (this.int32() >>> 0) * UNIT;
  }

  int(bound: number): number {
    return (this.next() * bound) | 0;
  }
}

/** seedrandom's xor128 generator: one seed always gives the same numbers. */
export function createRandom(seed: string | number): Random {
  // The prefix keeps the state from being all zeros, which xorshift never leaves.
  return new Xor128Random(`seed:${seed}`);
}
