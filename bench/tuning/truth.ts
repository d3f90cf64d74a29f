/** Whether a tuning's report is true, on simulated solvers that each have two parameters with no effect. */

import type { Params } from "../../contracts/index.ts";
import { mean } from "../../harness/statistics/scores.ts";
import { beliefsToReport, effectsOf } from "../../harness/tuning/effects.ts";
import { measuredGain } from "../../harness/tuning/gains.ts";
import { observe } from "../../harness/tuning/observations.ts";
import type { Search } from "../../harness/tuning/search.ts";
import { normal } from "../simulation.ts";
import type { Report } from "../support.ts";
import { type Family, HARD, KNOWN } from "./families.ts";
import { tuneByUs } from "./ours.ts";
import { SimulatedSolver } from "./problems.ts";

const IDLE = 2;
const CASES = 400;
/** Of one case, in percent. A random setting loses about 4%. */
const NOISES = [0, 0.03, 0.3, 1, 3, 10, 30];
const FAMILIES = [
  ...KNOWN.filter(({ parameters }) => parameters === 3),
  ...HARD.filter(({ name }) => name === "cliff" || name === "failing region"),
];

/** For each kind of statement, whether each one was true. */
export type Statements = Record<
  "gains" | "costs" | "fails" | "idleKept" | "idleUnblamed",
  boolean[]
>;

/** The true size of a gain or a cost is known only on the raw scale. */
async function check(
  solver: SimulatedSolver,
  scale: Search["scale"],
  found: Statements,
): Promise<void> {
  const { params, search, trials } = await tuneByUs(solver, CASES, { scale });
  const holds = ([low, high]: number[], better: Params, worse: Params): boolean => {
    const truth = solver.meanSize * (solver.trueLoss(worse) - solver.trueLoss(better));
    return low - 1e-6 <= truth && truth <= high + 1e-6;
  };
  for (const trial of trials) {
    const ci = measuredGain(search, "raw", trials, trial)?.ci;
    if (ci && scale === "raw") found.gains.push(holds(ci, trial.params, solver.defaults));
  }
  const beliefs = beliefsToReport(search, observe(search, trials).all, params);
  for (const [axis, effect] of (beliefs ? effectsOf(beliefs, params) : []).entries()) {
    const { name, worst, leastLoss, curve, matters } = effect;
    if (leastLoss > 0 && matters && scale === "raw")
      found.costs.push(
        holds([leastLoss, Number.POSITIVE_INFINITY], params, { ...params, [name]: worst }),
      );
    for (const { value } of curve.filter(({ fails }) => fails))
      found.fails.push(
        trials.some(
          (each) => each.params[name] === value && each.cases.some(({ score }) => score === null),
        ),
      );
    if (axis < solver.space.length - IDLE) continue;
    found.idleKept.push(params[name] === solver.defaults[name]);
    found.idleUnblamed.push(!matters);
  }
}

export async function statementsAt(noise: number, problems: number): Promise<Statements> {
  const found: Statements = { gains: [], costs: [], fails: [], idleKept: [], idleUnblamed: [] };
  for (const { name, parameters, lossOf } of FAMILIES) {
    const family: Family = {
      name,
      parameters: parameters + IDLE,
      lossOf: (peak, random) => lossOf(peak.slice(0, parameters), random),
      noise: (random) => noise * normal(random),
    };
    for (let number = 0; number < problems; number++)
      for (const scale of ["raw", "relative"] as const)
        await check(new SimulatedSolver(family, 1000 * noise + number), scale, found);
  }
  return found;
}

export async function tuningTruth(report: Report): Promise<void> {
  for (const noise of NOISES) {
    const found = await statementsAt(noise, 8);
    // The intervals of one round share the cases of the defaults, so 95% is allowed an error of 2.
    const lines: [string, boolean[], number][] = [
      ["a gain's interval holds", found.gains, 93],
      ["a least cost holds", found.costs, 93],
      ["where it says so, cases failed", found.fails, 100],
      ["an idle parameter is kept", found.idleKept, 90],
      ["it is not said to matter", found.idleUnblamed, 95],
    ];
    for (const [what, list, atLeast] of lines)
      report({
        what: `noise of ${noise}%: ${what}`,
        value: 100 * mean(list.map(Number)),
        unit: `% of ${list.length}`,
        atLeast,
      });
  }
}
