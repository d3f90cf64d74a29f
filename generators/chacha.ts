import { type Cipher, createCipheriv } from "node:crypto";

const PCG_MULTIPLIER = 6364136223846793005n;
const PCG_INCREMENT = 11634580027462260723n;
const KEY_WORDS = 8;
/** Encrypting zeros gives the key stream itself. */
const ZEROS = Buffer.alloc(4096);
const COUNTER_AND_NONCE = Buffer.alloc(16);

function expandSeed(seed: bigint): Buffer {
  const key = Buffer.alloc(4 * KEY_WORDS);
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
  private block: Buffer = Buffer.alloc(0);
  private offset = 0;

  constructor(seed: bigint) {
    this.cipher = createCipheriv("chacha20", expandSeed(seed), COUNTER_AND_NONCE);
  }

  /** A uniform integer in [0, bound). The bound is at most 2²¹, so that the product is exact. */
  below(bound: number): number {
    const zone = ((bound << Math.clz32(bound)) - 1) >>> 0;
    for (;;) {
      const word = this.word();
      if (Math.imul(word, bound) >>> 0 <= zone) return Math.floor((word * bound) / 2 ** 32);
    }
  }

  private word(): number {
    if (this.offset === this.block.length) {
      this.block = this.cipher.update(ZEROS);
      this.offset = 0;
    }
    this.offset += 4;
    return this.block.readUInt32LE(this.offset - 4);
  }
}
