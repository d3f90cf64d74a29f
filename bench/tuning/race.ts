/** `tune`'s search against the real CMA-ES, irace and Optuna, each with the same number of cases. */

import type { Params } from "../../contracts/index.ts";
import { pairedTest } from "../../harness/statistics/paired-test.ts";
import { groupBy, mean, sum } from "../../harness/statistics/scores.ts";
import { CONFIRMING_SHARE } from "../../harness/tuning/plan.ts";
import { inScratch, type Report } from "../support.ts";
import { type Family, HARD, KNOWN, UNSEEN } from "./families.ts";
import { tuneByUs } from "./ours.ts";
import { SimulatedSolver, type Tunable } from "./problems.ts";
import { REAL_SOLVERS, type RealSolver } from "./real-solvers.ts";
import { remembered } from "./remembered.ts";
import type { Allowance } from "./rivals.ts";
import { Rivals, rivalsFor } from "./rivals.ts";

const BUDGET = 2000;
const BUILD_COST = 5;
const FRESH = { first: 100_000, count: 200 };
/** Each repeat on a real solver has seeds of its own. */
const SEEDS_APART = 1000;

/** One problem. `lossOf` is in percent, and lower is better. */
export interface Heat {
  name: string;
  allowance: Allowance;
  solver(): Tunable;
  lossOf(params: Params): Promise<number>;
}

export function simulatedHeats(family: Family, count: number): Heat[] {
  const { name, parameters, budget = BUDGET, cost = 0 } = family;
  return Array.from({ length: count }, (_, number) => ({
    name: `${name} ${parameters} ${number}`,
    allowance: { cases: (1 - CONFIRMING_SHARE) * budget, cost },
    solver: () => new SimulatedSolver(family, number),
    async lossOf(params) {
      const solver = new SimulatedSolver(family, number);
      const lowest = await remembered([name, parameters, number], () => solver.lowestLoss());
      return 100 * (solver.trueLoss(params) - lowest);
    },
  }));
}

/** A real solver's best is not known, so a winner is held against the defaults on fresh seeds. */
export function realHeats(
  { name, budget, repeats }: RealSolver,
  solver: Omit<Tunable, "sizeOf">,
): Heat[] {
  const sizes = new Map<number, number>();
  const sizeOf = async (seed: number): Promise<number> => {
    sizes.set(seed, sizes.get(seed) ?? ((await solver.score(solver.defaults, seed)) || 1));
    return sizes.get(seed) ?? 1;
  };
  return Array.from({ length: repeats }, (_, repeat) => ({
    name: `${name} ${repeat}`,
    allowance: { cases: (1 - CONFIRMING_SHARE) * budget, cost: 0, luck: repeat },
    solver: () => ({
      ...solver,
      score: (params, seed) => solver.score(params, repeat * SEEDS_APART + seed),
      sizeOf: (seed) => sizeOf(repeat * SEEDS_APART + seed),
    }),
    // A ratio of totals. A mean of each seed's ratio would make any other noisy setting beat the defaults.
    async lossOf(params) {
      let [total, totalOfDefaults] = [0, 0];
      for (let at = 0; at < FRESH.count; at++) {
        const seed = FRESH.first + repeat * SEEDS_APART + at;
        total += (await solver.score(params, seed)) ?? 0;
        totalOfDefaults += await sizeOf(seed);
      }
      return 100 * (1 - total / totalOfDefaults);
    },
  }));
}

/** Each rival's loss in each heat, with the set-up that is its best over these heats. The best rival is first. */
export async function rivalLosses(
  heats: readonly Heat[],
  rivals: Rivals,
): Promise<{ name: string; losses: number[] }[]> {
  const rows = [];
  for (const rival of rivalsFor(heats[0].allowance)) {
    const losses: number[] = [];
    for (const { name, allowance, solver, lossOf } of heats)
      losses.push(
        await remembered([name, allowance, rival], async () =>
          lossOf(await rivals.tune(rival, solver(), allowance)),
        ),
      );
    rows.push({ name: rival.name, losses });
  }
  rows.sort((a, b) => sum(a.losses) - sum(b.losses));
  return [...groupBy(rows, ({ name }) => name).values()].map(([best]) => best);
}

/** Reports each group of heats, with the best rival's loss as the target. Returns our total loss over theirs. */
async function race(groups: [string, Heat[]][], unit: string, report: Report): Promise<number> {
  const rivals = new Rivals();
  let [ourTotal, theirTotal] = [0, 0];
  try {
    for (const [what, heats] of groups) {
      const theirs = await rivalLosses(heats, rivals);
      const ours: number[] = [];
      for (const { solver, allowance, lossOf } of heats) {
        const more = { buildCost: allowance.cost || undefined, luck: allowance.luck };
        ours.push(await lossOf((await tuneByUs(solver(), allowance.cases, more)).params));
      }
      report({ what, value: mean(ours), unit, atMost: mean(theirs[0].losses) });
      for (const { name, losses } of theirs)
        report({ what: `  ${name}`, value: mean(losses), unit });
      const { sd } = pairedTest(ours.map((loss, at) => loss - theirs[0].losses[at]));
      const value = sd / Math.sqrt(ours.length);
      report({ what: "  standard error of the gap to the first", value, unit: "%" });
      ourTotal += mean(ours);
      theirTotal += mean(theirs[0].losses);
    }
  } finally {
    rivals.close();
  }
  return ourTotal / theirTotal;
}

async function raceBySize(
  families: readonly Family[],
  problems: number,
  report: Report,
): Promise<void> {
  const groups = [...groupBy(families, ({ parameters }) => `${parameters} parameters`)].map(
    ([what, own]): [string, Heat[]] => [
      what,
      own.flatMap((each) => simulatedHeats(each, problems)),
    ],
  );
  const value = await race(groups, "% below the best", report);
  report({ what: "all, against the best rival", value, unit: "times as far", atMost: 0.7 });
}

export const tuningKnown = (report: Report): Promise<void> => raceBySize(KNOWN, 6, report);
export const tuningUnseen = (report: Report): Promise<void> => raceBySize(UNSEEN, 8, report);

export function tuningWithCost(report: Report): Promise<void> {
  const families = UNSEEN.map((family) => ({ ...family, cost: BUILD_COST }));
  return raceBySize(families, 4, report);
}

export async function tuningHard(report: Report): Promise<void> {
  const groups = HARD.map((family): [string, Heat[]] => [
    `${family.name}, ${family.parameters} parameters`,
    simulatedHeats(family, family.budget === undefined ? 48 : 240),
  ]);
  await race(groups, "% below the best", report);
}

export function tuningReal(report: Report): Promise<void> {
  return inScratch(async (folder) => {
    for (const real of REAL_SOLVERS) {
      const solver = real.open(folder);
      try {
        await race(
          [[`${real.name}, budget ${real.budget}`, realHeats(real, solver)]],
          "% below defaults",
          report,
        );
      } finally {
        solver.close?.();
      }
    }
  });
}
