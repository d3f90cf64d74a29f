import type { PrepareRun } from "../execution/run-pending.ts";
import { runPending } from "../execution/run-pending.ts";
import { at, UsageError } from "../model/errors.ts";
import type { ProgressOptions } from "../model/progress-options.ts";
import type { Run, RunFields } from "../model/run.ts";
import { checkSeedList, formatSeeds } from "../model/seeds.ts";
import type { Study } from "../model/study.ts";
import type { ProblemDefinition } from "../model/task.ts";
import { checkInputFiles } from "../problems/input-files.ts";
import { isDuel } from "../statistics/duel.ts";
import type { Store } from "../store/store.ts";
import { loadStudy } from "../store/studies.ts";
import { thisMachine } from "../system/machine.ts";
import { parseSeedsIn } from "./choose-seeds.ts";
import type { RunScope } from "./references.ts";
import { findManyRuns, findStudy } from "./references.ts";
import { checkOneJudge, problemToResume, warnOfNewInputs } from "./same-judge.ts";
import { scopeOf } from "./scope.ts";
import { withPresentJudge } from "./select-problem.ts";
import { isComplete } from "./studies.ts";
import { continueSweep } from "./sweep.ts";
import { continueTuning } from "./tuning-loop.ts";
import { runDuel } from "./until-decided.ts";
import type { Workspace, WorkspaceOptions } from "./workspace.ts";
import { inWorkspace } from "./workspace.ts";

export interface ResumeOptions extends WorkspaceOptions, ProgressOptions {
  /** Runs, or one sweep or tuning. By default, the runs of the last command. */
  runs?: readonly string[];
  /** Seeds to add to the runs. */
  seeds?: string;
}

/** What resuming changes in some runs. */
interface Plan {
  added: string[];
  /** By run, for those that have something to run: the problem with today's version of its judge. */
  problems: Map<string, ProblemDefinition>;
}

function withSeeds(
  store: Store,
  fields: Pick<RunFields, "seeds">,
  added: readonly string[],
): string {
  return at("--seeds", () =>
    checkSeedList(formatSeeds([...new Set([...store.seedsOf(fields), ...added])])),
  );
}

/** Checks all that can be checked before anything is changed. */
async function plan(
  workspace: Workspace<ResumeOptions>,
  runs: readonly Run[],
  scope: RunScope,
  isUnfinished = false,
): Promise<Plan> {
  const { store, options } = workspace;
  const imported = runs.find(({ header }) => header.program.kind === "imported");
  if (imported !== undefined)
    throw new UsageError(`run ${imported.header.id} was imported, and has no solver to run`);
  const first = runs.at(0)?.header;
  if (first?.machine.cores === thisMachine().cores) workspace.defaultJobs = first.jobs;
  const { seeds } = options;
  const added =
    seeds === undefined ? [] : at("--seeds", () => parseSeedsIn(workspace, seeds, scope));
  const problems = new Map<string, ProblemDefinition>();
  for (const run of runs) {
    const { header, cases, pending } = run;
    const known = new Set(store.seedsOf(header));
    const fresh = added.filter((seed) => !known.has(seed));
    const hasWork =
      fresh.length + pending.length > 0 || cases.some(({ verdict }) => verdict === "JE");
    if (!hasWork && !isUnfinished) continue;
    withSeeds(store, header, fresh);
    checkInputFiles(header.problem, fresh, store);
    problems.set(header.id, await problemToResume(workspace, run));
    if (problems.size === 1) await warnOfNewInputs(workspace, run);
  }
  return { added, problems };
}

/** Adds the seeds to a run, notes that it was resumed, and makes its JE cases pending again. */
function preparer({ store, jobs }: Workspace, { added, problems }: Plan): PrepareRun {
  return (stored) => {
    const { id, resumes } = stored.header;
    const problem = problems.get(id);
    if (problem === undefined) return stored;
    store.save({
      ...stored.header,
      problem,
      seeds: withSeeds(store, stored.header, added),
      resumes: [...resumes, { at: new Date().toISOString(), machine: thisMachine(), jobs }],
    });
    const { header, cases, pending } = store.readById(id);
    const again = cases.filter(({ verdict }) => verdict === "JE").map(({ seed }) => seed);
    return {
      header,
      cases: cases.filter(({ verdict }) => verdict !== "JE"),
      pending: [...again, ...pending],
    };
  };
}

async function resumeRuns(
  workspace: Workspace<ResumeOptions>,
  runs: readonly Run[],
  scope: RunScope,
): Promise<Run[]> {
  const { store, options } = workspace;
  const planned = await plan(workspace, runs, scope);
  const carryOut = planned.added.length === 0 && isDuel(runs) ? runDuel : runPending;
  const ids = runs.map(({ header }) => header.id);
  return carryOut(store, await workspace.executor(), ids, options, preparer(workspace, planned));
}

async function resumeStudy(
  workspace: Workspace<ResumeOptions>,
  stored: Study,
  scope: RunScope,
): Promise<Run[]> {
  const { store, options } = workspace;
  if (stored.kind === "tune" && options.seeds !== undefined)
    throw new UsageError("a tuning chooses its own seeds; resume it without --seeds");
  const { study, runs } = loadStudy(store, stored, store.history());
  const isUnfinished = options.seeds !== undefined || !isComplete(study, runs);
  const planned = await plan(workspace, runs, scope, isUnfinished);
  const problems = runs.map(({ header }) => planned.problems.get(header.id) ?? header.problem);
  if (planned.problems.size > 0) checkOneJudge(runs, problems);
  const template = {
    ...study.template,
    problem: problems[0] ?? (await withPresentJudge(study.template.problem, store)),
    seeds: withSeeds(store, study.template, planned.added),
  };
  const prepare = preparer(workspace, planned);
  const result = await (study.kind === "sweep"
    ? continueSweep(workspace, { ...study, template }, prepare)
    : continueTuning(workspace, { ...study, template }, prepare));
  return result.runs;
}

/**
 * `seedbed resume`: runs the cases that have no result yet, and those that are JE. It uses the runs'
 * own snapshots and limits, so edits to the solver or the config do not affect it.
 */
export function resume(options: ResumeOptions = {}): Promise<Run[]> {
  return inWorkspace(options, { config: "optional" }, async (workspace) => {
    const { store } = workspace;
    const { runs: references = [] } = workspace.options;
    const scope = await scopeOf(workspace);
    const study = findStudy(store, references, scope);
    return study === null
      ? resumeRuns(workspace, findManyRuns(store, references, scope), scope)
      : resumeStudy(workspace, study, scope);
  });
}
