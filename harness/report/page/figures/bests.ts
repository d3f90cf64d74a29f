import type { Objective } from "../../../../contracts/index.ts";
import type { CaseResult } from "../../../model/case.ts";
import type { Bests, SeedBest } from "../../../statistics/best-scores.ts";
import { beatsBest } from "../../../statistics/scales.ts";
import type { BestsData, RunData } from "../../data.ts";

export interface LoadedRun {
  data: RunData;
  bests: BestsData;
}

/** The best stored scores on the inputs of some runs. */
export function joinBests(loaded: readonly LoadedRun[], objective: Objective): Bests {
  const keyOf = ({ seed, inputHash }: Pick<CaseResult, "seed" | "inputHash">): string =>
    `${seed} ${inputHash}`;
  const known = new Map<string, SeedBest>();
  for (const { data, bests } of loaded)
    for (const record of data.run.cases) {
      const [score, place, rest] = bests.seeds[record.seed] ?? [Number.NaN, 0];
      if (beatsBest(objective === "max", score, known.get(keyOf(record))?.score ?? Number.NaN))
        known.set(keyOf(record), { score, rest, run: bests.runs[place].id });
    }
  return { of: (record) => known.get(keyOf(record)) };
}
