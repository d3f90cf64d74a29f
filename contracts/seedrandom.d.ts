/** One generator of seedrandom alone, so that a solver's bundle does not carry all seven. */
declare module "seedrandom/lib/xor128.js" {
  export default function xor128(seed: string): { int32: () => number };
}
