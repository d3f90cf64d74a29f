import xor128 from "seedrandom/lib/xor128.js";
import type { Problem } from "../contracts/index.ts";
import { formatBoard, MAX_N } from "../scorer/bishops/format.ts";
import { rules } from "../scorer/bishops/index.ts";

const DENSITIES = [0.6, 1, 0.2, 0.8, 0.4];

/** Any fifty seeds in a row have every n with every density. */
function generate(seed: bigint): string {
  const n = 1 + Number(seed % BigInt(MAX_N));
  const density = DENSITIES[Number((seed / BigInt(MAX_N)) % BigInt(DENSITIES.length))];
  const { int32 } = xor128(`bishops:${seed}`);
  const cells = Array.from({ length: n * n }, (_, cell) => cell);
  return formatBoard({ n, open: cells.filter(() => int32() >>> 0 < density * 2 ** 32) });
}

export const problem: Problem = { ...rules, generate };
