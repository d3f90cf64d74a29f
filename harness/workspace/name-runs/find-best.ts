import type { BriefHeader, RunDigest, RunHistory } from "../../model/digest.ts";
import { selectRuns } from "../../model/digest.ts";
import { UsageError } from "../../model/errors.ts";
import type { Scale } from "../../model/scale.ts";
import type { BestRanking } from "../../statistics/best.ts";
import { rankForBest } from "../../statistics/best.ts";
import { singleRuns } from "../../statistics/listing.ts";
import type { Store } from "../../store/store.ts";
import { describeApart } from "../../views/apart.ts";
import { describeTwoBests } from "../../views/scale.ts";
import { contendersIn } from "./contenders.ts";
import type { RunScope } from "./scope.ts";
import { historyIn, scaleIn, someRuns } from "./scope.ts";

export interface ScopedRanking extends BestRanking {
  history: RunHistory;
  scale: Scale | undefined;
}

/** The contenders of the scope's problem, or else of the newest run's, and their ranking. */
export function rankIn(
  store: Store,
  scope: RunScope,
  keep: (header: BriefHeader) => boolean = () => true,
): ScopedRanking {
  const all = selectRuns(historyIn(store, scope), keep);
  const name = singleRuns(all).runs.at(-1)?.header.problem.name ?? "";
  const scale = scaleIn(all, scope, name);
  const own = selectRuns(all, ({ problem }) => problem.name === name);
  const history = contendersIn(store, own, scale);
  return { ...rankForBest(history, scale), history, scale };
}

/** The same, if there is a best version. It warns about runs that could not be compared. */
export function bestIn(store: Store, scope: RunScope): ScopedRanking {
  const { problem } = (singleRuns(someRuns(store, scope)).runs.at(-1) as RunDigest).header;
  const ranking = rankIn(store, scope);
  const { ranked, rawBest, apart } = ranking;
  if (ranked.length === 0) throw new UsageError(`no run of ${problem.name} has a judged case yet`);
  if (rawBest !== undefined) {
    const [raw, relative] = [rawBest, ranked[0]].map(({ runs }) => runs[0].header.id);
    throw new UsageError(describeTwoBests({ raw, relative }));
  }
  // A run with --slowdown is a trial of another machine, and was never meant to compete.
  const missed = apart.filter((group) => group.apart !== "slowdown");
  if (missed.length > 0) store.warn(`"best" leaves out ${describeApart(missed)}.`);
  return ranking;
}

export const isBest = (reference: string): boolean => reference.toLowerCase() === "best";
