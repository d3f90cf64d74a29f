import { UsageError } from "../model/errors.ts";
import type { Run } from "../model/run.ts";
import { versionOf } from "../model/version.ts";
import type { CompareOptions, Comparison } from "../statistics/compare.ts";
import { compareRuns } from "../statistics/compare.ts";
import { runBefore } from "../statistics/run-before.ts";
import type { Scoring } from "../statistics/scoring.ts";
import type { Store } from "../store/store.ts";
import { whyNoPairs } from "../views/comparison.ts";
import { withMeasures } from "./measure.ts";
import type { RunScope } from "./references.ts";
import { bestIn, findManyRuns, findOneRun, historyIn, isBest } from "./references.ts";
import { scopeOf, scoringOf } from "./scope.ts";
import type { WorkspaceOptions } from "./workspace.ts";
import { inWorkspace } from "./workspace.ts";

export interface CompareRunsOptions extends WorkspaceOptions, Pick<CompareOptions, "by" | "where"> {
  /** The first is the baseline. One run alone is compared with `last`; none means `last` and the run before it. */
  runs?: readonly string[];
}

export interface CompareResult {
  runs: Run[];
  comparisons: Comparison[];
  scoring: Scoring;
}

/** The run that the last one is compared with, if both names stand for its version. */
function otherThan(store: Store, last: Run, namesBest: boolean, scope: RunScope): string {
  const { id } = last.header;
  if (!namesBest) return runBefore(historyIn(store, scope), id) ?? "last~1";
  const [{ runs: best }, ...others] = bestIn(store, scope).ranked;
  const second = others.find(({ runs }) => runs[0].version !== best[0].version);
  if (second === undefined)
    throw new UsageError("the best run is the last one, and no other run can be compared with it");
  store.warn(`run ${id} is itself the best, so it is compared with the second best.`);
  return second.runs[0].header.id;
}

function chooseRuns(store: Store, given: readonly string[], scope: RunScope): Run[] {
  const runs = findManyRuns(store, given.length > 1 ? given : [given[0] ?? "last", "last"], scope);
  const namesBest = given.some(isBest);
  if (runs.length > 2 || (given.length > 1 && !namesBest)) return runs;
  const [first, second] = runs.map(({ header }) => header);
  const isSame =
    namesBest && given.length === 1
      ? versionOf(first) === versionOf(second)
      : first.id === second.id;
  return isSame
    ? [findOneRun(store, otherThan(store, runs[1], namesBest, scope), scope), runs[1]]
    : runs;
}

/** `seedbed compare`: compares each run after the first with the first. */
export function compare(given: CompareRunsOptions = {}): Promise<CompareResult> {
  return inWorkspace(given, { config: "optional" }, async (workspace) => {
    const { store } = workspace;
    const { runs: references = [], by, where } = workspace.options;
    const scope = await scopeOf(workspace);
    const runs = await withMeasures(workspace, chooseRuns(store, references, scope));
    const scoring = scoringOf(store.history(), scope, runs);
    const comparisons = compareRuns(runs, { scale: scoring.scale, by, where }, scoring.bests);
    if (comparisons.some(({ pairs }) => pairs > 0)) return { runs, comparisons, scoring };
    throw new UsageError(
      where === undefined
        ? whyNoPairs(runs)
        : `no seed that the runs share has ${where} in the baseline`,
    );
  });
}
