import type { Run } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import type { Ranking } from "../statistics/rank-runs.ts";
import { rankRuns } from "../statistics/rank-runs.ts";
import { checkOptions } from "./options.ts";

export interface RankOptions {
  /** By default the contest's scale, if the runs have one. */
  scale?: Scale;
}

/** Ranks runs of one problem by the rule of `best`. Give them oldest first. */
export function rank(runs: readonly Run[], options: RankOptions = {}): Ranking {
  return rankRuns(runs, checkOptions(options).scale ?? runs.at(-1)?.header.scale);
}
