const ROUNDS = 30;
const STEPS = 1 << 20;
const TABLE = 1 << 16;

/**
 * This machine's speed, in millions of steps a second, at what searches do: arithmetic, table
 * look-ups and branches that cannot be foreseen. The best of some short rounds leaves out noise.
 */
export function calibrate(): number {
  const table = new Int32Array(TABLE);
  let state = 1;
  const round = (): number => {
    const start = performance.now();
    let bits = state;
    for (let step = 0; step < STEPS; step++) {
      bits ^= bits << 13;
      bits ^= bits >>> 17;
      bits ^= bits << 5;
      if (table[bits & (TABLE - 1)] < bits) table[step & (TABLE - 1)] ^= bits;
    }
    state = bits;
    return performance.now() - start;
  };
  return Math.round(STEPS / Math.min(...Array.from({ length: ROUNDS }, round)) / 1000);
}
