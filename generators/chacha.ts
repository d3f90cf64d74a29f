import { type Cipher, createCipheriv } from "node:crypto";

const PCG_MULTIPLIER = 6364136223846793005n;
const PCG_INCREMENT = 11634580027462260723n;
const KEY_WORDS = 8;
const BLOCK_BYTES = 8192;
/** Encrypting zeros gives the key stream itself. */
const ZEROS = Buffer.alloc(BLOCK_BYTES);
const COUNTER_AND_NONCE = Buffer.alloc(16);

function expandSeed(seed: bigint): Buffer {
  const key = Buffer.allocUnsafe(4 * KEY_WORDS);
  let state = seed;
  for (let word = 0; word < KEY_WORDS; word++) {
    state = BigInt.asUintN(64, state * PCG_MULTIPLIER + PCG_INCREMENT);
    const bits = Number(BigInt.asUintN(32, ((state >> 18n) ^ state) >> 27n));
    const rotation = Number(state >> 59n);
    key.writeInt32LE((bits >>> rotation) | (bits << (32 - rotation)), 4 * word);
  }
  return key;
}

/** The random stream of AtCoder's official generators: ChaCha20, keyed from a seed by PCG32. */
export class ChaChaStream {
  private readonly cipher: Cipher;
  private block: DataView = new DataView(new ArrayBuffer(0));
  private offset = BLOCK_BYTES;

  constructor(seed: bigint) {
    this.cipher = createCipheriv("chacha20", expandSeed(seed), COUNTER_AND_NONCE);
  }

  /** A uniform integer in [0, bound). The bound is below 2¹⁵, so that all fits in 32 bits. */
  below(bound: number): number {
    const zone = ((bound << Math.clz32(bound)) - 1) >>> 0;
    for (;;) {
      if (this.offset === BLOCK_BYTES) this.refill();
      const word = this.block.getInt32(this.offset, true);
      this.offset += 4;
      if (Math.imul(word, bound) >>> 0 > zone) continue;
      // The high 32 bits of word × bound.
      return (Math.imul(word >>> 16, bound) + (Math.imul(word & 0xffff, bound) >>> 16)) >>> 16;
    }
  }

  private refill(): void {
    const bytes = this.cipher.update(ZEROS);
    this.block = new DataView(bytes.buffer, bytes.byteOffset, BLOCK_BYTES);
    this.offset = 0;
  }
}
