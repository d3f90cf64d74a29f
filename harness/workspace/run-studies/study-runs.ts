/** What sweeps and tunings have in common. */

import type { Params } from "../../../contracts/index.ts";
import type { Limits } from "../../model/limits.ts";
import type { Run, RunFields } from "../../model/run.ts";
import { FORMAT_VERSION } from "../../model/run.ts";
import { formatSolverSpec, specNameOf } from "../../model/solver-spec.ts";
import type { Study, StudyBase } from "../../model/study.ts";
import { confirmingRuns } from "../../model/study.ts";
import type { NewRunOptions } from "../../options/shared.ts";
import type { Store } from "../../store/store.ts";
import { programFor, withOwnValues } from "../prepare-solver/builds-for-values.ts";
import type { PreparedSolver } from "../prepare-solver/prepared-solver.ts";
import { newBatch, runFields } from "../start-runs/batch.ts";
import type { Workspace } from "../workspace.ts";

/** Stores the solver's snapshot, and returns what every run of the study will be made from. */
export async function newStudy(
  workspace: Workspace<NewRunOptions>,
  run: {
    solver: PreparedSolver;
    limits: Limits;
    seeds: readonly string[];
    varied: readonly string[];
  },
): Promise<StudyBase> {
  const [solver] = await withOwnValues(workspace.store, [run.solver], run.varied);
  const batch = await newBatch(workspace);
  const template = {
    ...runFields(workspace, batch, { ...run, solver, index: 0 }),
    study: batch.batch,
  };
  return { format: FORMAT_VERSION, id: batch.batch, template, given: run.solver.given, runIds: [] };
}

/** Creates the study's run number `index`, with some parameters changed, and adds its id to the study. */
export async function addRun(
  store: Store,
  study: StudyBase,
  index: number,
  params: Params,
  rest: Partial<RunFields> = {},
): Promise<Run> {
  const { template, given } = study;
  const label = formatSolverSpec(specNameOf(template), { ...given, ...params });
  const all = { ...template.params, ...params };
  const header = store.create({
    ...template,
    index,
    label,
    params: all,
    program: await programFor(store, template, all),
    ...rest,
  });
  while (study.runIds.length < index) study.runIds.push(null);
  study.runIds[index] = header.id;
  return store.read(header);
}

/** Whether `resume` would have no run to create or to finish. */
export function isComplete(study: Study, runs: readonly Run[]): boolean {
  if (runs.some(({ pending }) => pending.length > 0)) return false;
  if (study.kind === "sweep") return runs.length === study.grid.length * study.timeLimitsMs.length;
  const confirming = runs.filter(({ header }) => header.index >= (study.raced ?? 0));
  return study.complete && confirming.length >= confirmingRuns(study);
}
