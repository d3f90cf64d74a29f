/** How often `best` is the truly best run of a simulated contest. */
import type { Random } from "../contracts/index.ts";
import type { Run } from "../harness/model/run.ts";
import { rank } from "../harness/statistics/rank-runs.ts";
import { mean } from "../harness/statistics/scores.ts";
import { createRandom } from "../solvers/search/index.ts";
import { simulatedRun } from "./simulated-run.ts";
import { normal } from "./simulation.ts";
import type { Report } from "./support.ts";

const CONTESTS = 1000;
const RUNS = 30;
/** Each edit gains this much on average, and varies by this much. */
const [DRIFT, SPREAD] = [0.005, 0.01];
/** How much one case varies. */
const NOISE = 0.02;

/** The number of seeds of a contest's run number `index`. */
const HABITS: Record<string, (index: number, random: Random) => number> = {
  "mixed sizes": (_, random) => [3, 10, 10, 50, 50, 50, 100, 300][random.int(8)],
  "one large early run": (index, random) => (index === 2 ? 2000 : [3, 20, 50][random.int(3)]),
  "always 50 seeds": () => 50,
};

function simulate(
  sizeOf: (typeof HABITS)[string],
  random: Random,
): { runs: Run[]; qualities: number[] } {
  const sizes = Array.from({ length: 2000 }, () => 1000 * Math.exp(normal(random) / 2));
  let quality = 0;
  const qualities = Array.from({ length: RUNS }, () => {
    quality += DRIFT + SPREAD * normal(random);
    return quality;
  });
  const runs = qualities.map((own, index) => {
    const scores = sizes
      .slice(0, sizeOf(index, random))
      .map((size) => size * Math.exp(own + NOISE * normal(random)));
    return simulatedRun(index, "max", scores);
  });
  return { runs, qualities };
}

export async function best(report: Report): Promise<void> {
  for (const [habit, sizeOf] of Object.entries(HABITS)) {
    const random = createRandom(habit);
    const losses = Array.from({ length: CONTESTS }, () => {
      const { runs, qualities } = simulate(sizeOf, random);
      const chosen = rank(runs, { scale: "relative" }).ranked[0].run;
      return Math.max(...qualities) - qualities[runs.indexOf(chosen)];
    });
    report({
      what: habit,
      value: 100 * mean(losses.map((loss) => Number(loss === 0))),
      unit: "% true best",
    });
    report({
      what: "  its choice is below the true best by",
      value: 100 * mean(losses),
      unit: "%",
    });
  }
}
