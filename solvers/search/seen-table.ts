const GOLDEN_RATIO = 0x9e3779b1 | 0;

/**
 * Remembers recent 32-bit hashes in fixed memory. A newer hash may evict an older one, so that a
 * duplicate is now and then missed; a hash that was never added is never reported as seen.
 */
export class SeenTable {
  private readonly slots: Int32Array;
  private readonly shift: number;

  /** A table of 2^`bits` hashes, 4 bytes each. */
  constructor(bits: number) {
    this.slots = new Int32Array(1 << bits);
    this.shift = 32 - bits;
    // Hash 0 belongs in slot 0 and hash 1 does not, so no empty slot matches a hash.
    this.slots[0] = 1;
  }

  has(hash: number): boolean {
    return this.slots[Math.imul(hash, GOLDEN_RATIO) >>> this.shift] === (hash | 0);
  }

  /** Adds a hash, and says whether it is new. */
  add(hash: number): boolean {
    const slot = Math.imul(hash, GOLDEN_RATIO) >>> this.shift;
    const before = this.slots[slot];
    this.slots[slot] = hash;
    return before !== (hash | 0);
  }
}
