import { historyOf } from "../model/digest.ts";
import { UsageError } from "../model/errors.ts";
import type { Run } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import { SCALES } from "../model/scale.ts";
import { unknownName } from "../model/unknown-name.ts";
import { rankForBest } from "./best.ts";
import type { Rank } from "./ranking.ts";

export interface RankOptions {
  /** By default the contest's scale, if the runs have one. */
  scale?: Scale;
}

export interface Ranking {
  /** The wanted scale, unless that has no value for some case. */
  scale: Scale;
  /** The best first. The runs of one version have the same rank. */
  ranked: (Rank & { run: Run })[];
  /** Set if no scale is set, and the raw scale has another best. Then the first is not known to be the best. */
  needsScale?: true;
}

/** Ranks whole runs, oldest first, by the rule of `best`. Runs that do not decide it are left out. */
export function rank(runs: readonly Run[], options: RankOptions = {}): Ranking {
  const set = options.scale ?? runs.at(-1)?.header.scale;
  if (set !== undefined && !SCALES.includes(set))
    throw new UsageError(unknownName("scale", set, SCALES));
  const history = historyOf(runs);
  const { ranked, rawBest } = rankForBest(history, set);
  const whole = new Map(history.runs.map((digest, at) => [digest, runs[at]]));
  const scales = ranked.map(({ scale }) => scale);
  return {
    scale: scales.find((scale) => scale !== set) ?? set ?? "relative",
    ranked: ranked.flatMap(({ runs: own, ...place }) =>
      own.map((digest) => ({ ...place, run: whole.get(digest) as Run })),
    ),
    needsScale: rawBest && true,
  };
}
