import type { PrepareRun } from "../../execution/run-pending.ts";
import { runPending } from "../../execution/run-pending.ts";
import { at, UsageError } from "../../model/errors.ts";
import type { Run, RunFields } from "../../model/run.ts";
import { checkSeedList, formatSeeds } from "../../model/seeds.ts";
import type { Study } from "../../model/study.ts";
import type { ProblemDefinition } from "../../model/task.ts";
import type { OptionsOf } from "../../options/commands.ts";
import { COMMANDS } from "../../options/commands.ts";
import { checkInputFiles } from "../../problems/input-files.ts";
import { isDuel } from "../../statistics/duel.ts";
import type { Store } from "../../store/store.ts";
import { loadStudy } from "../../store/studies.ts";
import { thisMachine } from "../../system/machine.ts";
import { parseSeedsIn } from "../../workspace/choose-inputs/seeds.ts";
import { withPresentJudge } from "../../workspace/choose-problem/tools.ts";
import { findRuns } from "../../workspace/name-runs/find-runs.ts";
import { findStudy } from "../../workspace/name-runs/find-studies.ts";
import type { RunScope } from "../../workspace/name-runs/scope.ts";
import { scopeOf } from "../../workspace/name-runs/scope.ts";
import { inWorkspace } from "../../workspace/open.ts";
import { endStudy } from "../../workspace/run-studies/end-study.ts";
import { isComplete } from "../../workspace/run-studies/study-runs.ts";
import { continueSweep } from "../../workspace/run-studies/sweep-loop.ts";
import { continueTuning } from "../../workspace/run-studies/tuning-loop.ts";
import { runDuel } from "../../workspace/start-runs/until-decided.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { checkOneJudge, problemToResume, warnOfNewInputs } from "./same-judge.ts";

export type ResumeOptions = OptionsOf<"resume">;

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
    seeds === undefined
      ? []
      : at("--seeds", () => parseSeedsIn(workspace, seeds, scope, first?.problem));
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
    problem: problems[0] ?? withPresentJudge(study.template.problem, store),
    seeds: withSeeds(store, study.template, planned.added),
  };
  const prepare = preparer(workspace, planned);
  const result = await (study.kind === "sweep"
    ? continueSweep(workspace, { ...study, template }, prepare)
    : continueTuning(workspace, { ...study, template }, prepare));
  return (await endStudy(workspace, result)).runs;
}

/**
 * `seedbed resume`: runs the cases that have no result yet, and those that are JE. It uses the runs'
 * own snapshots and limits, so edits to the solver or the config do not affect it.
 */
export function resume(options: ResumeOptions = {}): Promise<Run[]> {
  return inWorkspace(COMMANDS.resume, options, async (workspace) => {
    const { store } = workspace;
    const { runs: references = [] } = workspace.options;
    const scope = await scopeOf(workspace);
    const study = findStudy(store, references, scope);
    if (workspace.options.apply && study?.kind !== "tune")
      throw new UsageError("--apply is for a tuning. Give its id, from `seedbed list`");
    return study === null
      ? resumeRuns(workspace, findRuns(store, references, scope), scope)
      : resumeStudy(workspace, study, scope);
  });
}
