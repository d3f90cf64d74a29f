import type { Params } from "../../contracts/index.ts";
import { Beliefs } from "../../harness/tuning/beliefs.ts";
import { observe } from "../../harness/tuning/observations.ts";
import { planRound } from "../../harness/tuning/plan.ts";
import type { Search, Trial } from "../../harness/tuning/search.ts";
import { winnerOf } from "../../harness/tuning/winner.ts";
import type { Tunable } from "./problems.ts";

const SEEDS = 800;

/** `tune`'s search, in so many cases. If new settings have a cost, that is taken from the cases. */
export async function tuneByUs(
  solver: Omit<Tunable, "sizeOf">,
  budget: number,
  { luck = 0, ...more }: Partial<Search> & { luck?: number } = {},
): Promise<{ params: Params; search: Search; trials: Trial[] }> {
  const { space, defaults } = solver;
  const classes = [Array.from({ length: SEEDS }, (_, seed) => String((seed + luck) % SEEDS))];
  const search: Search = {
    space,
    defaults,
    objective: "max",
    scale: "relative",
    classes,
    jobs: 2,
    earlier: [],
    ...more,
  };
  const trials: Trial[] = [];
  const built = new Set([JSON.stringify(defaults)]);
  const cost = search.buildCost ?? 0;
  for (let round = 0, spent = 0; ; round++) {
    // As with a budget of time, the cases that are left are estimated at the speed so far.
    const speed = spent === 0 ? 1 : spent / (spent + cost * (built.size - 1));
    const { trials: planned, isFinal } = planRound(
      search,
      trials,
      Math.floor(speed * budget),
      spent,
    );
    if (planned.length === 0) break;
    for (const { params, inputClass, seeds } of planned) {
      const cases: Trial["cases"] = [];
      for (const seed of seeds)
        cases.push({ seed, score: await solver.score(params, Number(seed)) });
      trials.push({ params, round, isFinal, inputClass, cases });
      spent += seeds.length;
      built.add(JSON.stringify(params));
    }
  }
  const winner = winnerOf(new Beliefs(search, observe(search, trials).all));
  return { params: trials[winner ?? 0].params, search, trials };
}
