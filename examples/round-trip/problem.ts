import type { Judgement, Problem } from "seedbed";
import { createRandom } from "seedbed/search";
import { readTowns, tourLength } from "./towns.ts";

export default {
  name: "round-trip",
  objective: "min",
  timeLimitMs: 300,

  generate(seed: bigint): string {
    const random = createRandom(String(seed));
    const n = 40 * (1 + Number(seed % 3n));
    const towns = Array.from({ length: n }, () => `${random.int(1000)} ${random.int(1000)}\n`);
    return `${n}\n${towns.join("")}`;
  },

  measure: (input: string) => ({ n: readTowns(input).n }),

  score(input: string, output: string): Judgement {
    const { n, distance } = readTowns(input);
    const tour = output.trim().split(/\s+/).map(Number);
    const visited = new Set(tour.filter((town) => Number.isInteger(town) && town >= 0 && town < n));
    if (tour.length !== n || visited.size !== n) {
      return { ok: false, reason: `expected each of the towns 0 to ${n - 1} once` };
    }
    return { ok: true, score: tourLength(tour, distance) };
  },
} satisfies Problem;
