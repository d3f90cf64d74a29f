/** Which stored runs a command is about, and on which scale they are compared. */

import { existsSync } from "node:fs";
import type { RunHistory } from "../../model/digest.ts";
import { selectRuns } from "../../model/digest.ts";
import { UsageError } from "../../model/errors.ts";
import type { Run } from "../../model/run.ts";
import type { Scale } from "../../model/scale.ts";
import { isModulePath } from "../../model/solver-spec.ts";
import type { Bests } from "../../statistics/best-scores.ts";
import { bestsFor } from "../../statistics/best-scores.ts";
import type { Scoring } from "../../statistics/scoring.ts";
import type { Store } from "../../store/store.ts";
import type { Workspace } from "../workspace.ts";

/** What `last` and `best` are chosen from, and by. */
export interface RunScope {
  /** Only runs of the problem with this name. */
  problem?: string;
  /** The scale that the flags or the config give for the problem of that name, if they give one. */
  scaleOf?(problem: string): Scale | undefined;
}

/** A problem's scale: the scope's, or else the one that its newest run was made with. */
export function scaleIn(history: RunHistory, scope: RunScope, problem: string): Scale | undefined {
  const newest = history.runs.findLast(
    ({ header }) => header.problem.name === problem && header.scale,
  );
  return scope.scaleOf?.(problem) ?? newest?.header.scale;
}

export function historyIn(store: Store, { problem }: RunScope): RunHistory {
  return selectRuns(
    store.history(),
    (header) => problem === undefined || header.problem.name === problem,
  );
}

export function noRuns(store: Store, problem?: string): UsageError {
  const what = problem === undefined ? "runs" : `runs of ${problem}`;
  return new UsageError(`there are no ${what} in ${store.folder}; start one with \`seedbed run\``);
}

export function someRuns(store: Store, scope: RunScope): RunHistory {
  const history = historyIn(store, scope);
  if (history.runs.length === 0) throw noRuns(store, scope.problem);
  return history;
}

/** The name of the problem that `--problem` stands for, whether that is a name or a module's path. */
async function givenProblemName(workspace: Workspace, given: string): Promise<string> {
  if (!isModulePath(given)) return given;
  if (existsSync(given)) return (await workspace.problem()).definition.name;
  const { runs } = workspace.store.history();
  return (
    runs.findLast(({ header }) => header.given.problem === given)?.header.problem.name ?? given
  );
}

/** Whether the config describes the problem of that name. */
export async function isConfigured(workspace: Workspace, name: string): Promise<boolean> {
  return name === (await workspace.configuredProblemName());
}

/**
 * The runs of `--problem` or of `--config`, or else all. Their scale is that of `--scale`; or else
 * today's config's; or else the one that the problem's newest run was made with.
 */
export async function scopeOf(workspace: Workspace): Promise<RunScope> {
  const { options, config } = workspace;
  const configuredScale = config.problem?.scale;
  const needsName = options.config !== undefined || configuredScale !== undefined;
  const configuredName = needsName ? await workspace.configuredProblemName() : undefined;
  let problem = options.config === undefined ? undefined : configuredName;
  if (options.problem !== undefined) problem = await givenProblemName(workspace, options.problem);
  return {
    problem,
    scaleOf: (name) => options.scale ?? (name === configuredName ? configuredScale : undefined),
  };
}

/** How some runs of one problem are scored. */
export function scoringOf(
  history: RunHistory,
  scope: RunScope,
  runs: readonly Run[],
): Scoring & { bests: Bests } {
  const { name } = runs[0].header.problem;
  return { scale: scaleIn(history, scope, name), bests: bestsFor(history, runs) };
}

/** The scope of the problem that is about to run, if it has runs. */
export async function scopeForNewRuns(workspace: Workspace): Promise<RunScope> {
  const scope = await scopeOf(workspace);
  const own = { ...scope, problem: (await workspace.problem()).definition.name };
  return historyIn(workspace.store, own).runs.length > 0 ? own : scope;
}
