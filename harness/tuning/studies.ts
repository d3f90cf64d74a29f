import type { Params } from "../../contracts/index.ts";
import { formatSolverSpec } from "../config/solver-spec.ts";
import { UsageError } from "../errors.ts";
import { chooseSolvers, newBatch, type RunFields, runFields } from "../runs/plan.ts";
import type { Workspace } from "../runs/workspace.ts";
import type { PreparedSolver } from "../solvers/prepare.ts";
import { FORMAT_VERSION, type Limits, type RunHeader, type StudyBase } from "../store/format.ts";
import type { Store } from "../store/store.ts";

/** The one solver that a sweep or a tuning is of. */
export async function chooseSolver(
  workspace: Workspace,
  given: string | undefined,
): Promise<PreparedSolver> {
  const { config } = workspace;
  const named =
    given === undefined ? (config.run?.solvers ?? Object.keys(config.solvers ?? {})) : [given];
  if (named.length !== 1) throw new UsageError("name the one solver to vary");
  await workspace.builtProblem();
  return (await chooseSolvers(workspace, given === undefined ? [] : named))[0];
}

/** Stores the solver's snapshot, and returns what every run of the study will be made from. */
export async function newStudy(
  workspace: Workspace,
  run: { solver: PreparedSolver; limits: Limits; seeds: readonly string[] },
  note: string | undefined,
): Promise<StudyBase> {
  const batch = await newBatch(workspace, note);
  const template = { ...runFields(workspace, batch, { ...run, index: 0 }), study: batch.batch };
  return { format: FORMAT_VERSION, id: batch.batch, template, given: run.solver.given };
}

/** Adds a run with some parameters changed. */
export function addRun(
  store: Store,
  { template, given }: StudyBase,
  index: number,
  params: Params,
  rest: Partial<RunFields> = {},
): RunHeader {
  const label = formatSolverSpec(template.solver, { ...given, ...params });
  return store.create({
    ...template,
    index,
    label,
    params: { ...template.params, ...params },
    ...rest,
  });
}
