import { UsageError } from "../model/errors.ts";
import type { Run } from "../model/run.ts";
import { versionOf } from "../model/version.ts";
import { checkOptions } from "../options/check.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import type { CompareOptions, Comparison } from "../statistics/compare.ts";
import { compareRuns } from "../statistics/compare.ts";
import { runBefore } from "../statistics/run-before.ts";
import type { Scoring } from "../statistics/scoring.ts";
import type { Store } from "../store/store.ts";
import { whyNoPairs } from "../views/comparison.ts";
import { withMeasures } from "../workspace/choose-inputs/measure.ts";
import { bestIn, isBest } from "../workspace/name-runs/find-best.ts";
import { findRun, findRuns } from "../workspace/name-runs/find-runs.ts";
import type { RunScope } from "../workspace/name-runs/scope.ts";
import { historyIn, scopeOf, scoringOf } from "../workspace/name-runs/scope.ts";
import { inWorkspace } from "../workspace/open.ts";

export type CompareRunsOptions = OptionsOf<"compare">;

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
  const runs = findRuns(store, given.length > 1 ? given : [given[0] ?? "last", "last"], scope);
  const namesBest = given.some(isBest);
  if (runs.length > 2 || (given.length > 1 && !namesBest)) return runs;
  const [first, second] = runs.map(({ header }) => header);
  const isSame =
    namesBest && given.length === 1
      ? versionOf(first) === versionOf(second)
      : first.id === second.id;
  return isSame
    ? [findRun(store, otherThan(store, runs[1], namesBest, scope), scope), runs[1]]
    : runs;
}

function compareStored(given: CompareRunsOptions): Promise<CompareResult> {
  return inWorkspace(COMMANDS.compare, given, async (workspace) => {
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

/** `seedbed compare`: compares each stored run after the first with the first. */
export function compare(options?: CompareRunsOptions): Promise<CompareResult>;
/** The same for runs that are in memory. */
export function compare(runs: readonly Run[], options?: CompareOptions): Comparison[];
export function compare(
  first: CompareRunsOptions | readonly Run[] = {},
  options: CompareOptions = {},
): Promise<CompareResult> | Comparison[] {
  if (!Array.isArray(first)) return compareStored(first as CompareRunsOptions);
  if (first.some((run) => typeof run === "string"))
    throw new UsageError(
      'to compare stored runs, give their names as an option: compare({ runs: ["last~1", "last"] })',
    );
  const { by, where, scale } = COMMANDS.compare.flags;
  return compareRuns(first, checkOptions({ by, where, scale }, options));
}
