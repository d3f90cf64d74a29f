/** What sweeps and tunings have in common. */

import type { Params } from "../../../contracts/index.ts";
import type { Limits } from "../../model/limits.ts";
import type { Run, RunFields } from "../../model/run.ts";
import { FORMAT_VERSION } from "../../model/run.ts";
import { formatSolverSpec, specNameOf } from "../../model/solver-spec.ts";
import type { Study, StudyBase } from "../../model/study.ts";
import { columnsOf, confirmingRuns } from "../../model/study.ts";
import type { NewRunOptions } from "../../options/shared.ts";
import type { PreparedSolver } from "../prepare-solver/prepared-solver.ts";
import { programsFor, withOwnValues } from "../prepare-solver/settings.ts";
import { newBatch, runFields } from "../start-runs/batch.ts";
import type { Workspace } from "../workspace.ts";

/** Stores the solver's snapshot, and returns what every run of the study will be made from. */
export async function newStudy(
  workspace: Workspace<NewRunOptions>,
  run: {
    solver: PreparedSolver;
    limits: Limits;
    seeds: readonly string[];
  },
): Promise<StudyBase> {
  const [solver] = await withOwnValues(workspace, [run.solver]);
  const batch = await newBatch(workspace);
  const template = {
    ...runFields(workspace, batch, { ...run, solver, index: 0 }),
    study: batch.batch,
  };
  return { format: FORMAT_VERSION, id: batch.batch, template, given: run.solver.given, runIds: [] };
}

export interface PlannedRun extends Partial<Pick<RunFields, "seeds" | "limits">> {
  index: number;
  /** Those that differ from the template's. */
  params: Params;
}

/** Builds and creates some of a study's runs, and adds their ids to the study. */
export async function addRuns(
  workspace: Workspace,
  study: StudyBase,
  planned: readonly PlannedRun[],
): Promise<Run[]> {
  const { store } = workspace;
  const { template, given } = study;
  const settings = planned.map(({ params }) => ({
    base: template,
    params: { ...template.params, ...params },
  }));
  const programs = await programsFor(workspace, settings);
  return planned.map(({ params, ...rest }, at) => {
    const header = store.create({
      ...template,
      ...rest,
      label: formatSolverSpec(specNameOf(template), { ...given, ...params }),
      params: settings[at].params,
      program: programs[at],
    });
    while (study.runIds.length < rest.index) study.runIds.push(null);
    study.runIds[rest.index] = header.id;
    return store.read(header);
  });
}

/** Whether `resume` would have no run to create or to finish. */
export function isComplete(study: Study, runs: readonly Run[]): boolean {
  if (runs.some(({ pending }) => pending.length > 0)) return false;
  if (study.kind === "sweep")
    return runs.length === study.grid.length * columnsOf(study, study.template.limits).length;
  const confirming = runs.filter(({ header }) => header.index >= (study.raced ?? 0));
  return study.complete && confirming.length >= confirmingRuns(study);
}
