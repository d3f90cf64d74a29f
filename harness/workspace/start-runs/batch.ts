/** Makes the headers of the runs that one command starts. */

import type { Limits } from "../../model/limits.ts";
import type { RunFields } from "../../model/run.ts";
import { formatSeeds } from "../../model/seeds.ts";
import { formatSolverSpec, specNameOf } from "../../model/solver-spec.ts";
import type { NewRunOptions } from "../../options/shared.ts";
import { newId } from "../../store/ids.ts";
import { gitState } from "../../system/git.ts";
import { thisMachine } from "../../system/machine.ts";
import { withPresentJudge } from "../choose-problem/tools.ts";
import { isConfigured } from "../name-runs/scope.ts";
import type { PreparedSolver } from "../prepare-solver/prepared-solver.ts";
import type { Workspace } from "../workspace.ts";

/** What all the runs of one command have in common. */
export type Batch = Omit<
  RunFields,
  "index" | "solver" | "label" | "params" | "limits" | "seeds" | "program" | "sources"
>;

/** Call it when the solvers are built. It also connects to the queue, so that nothing is stored if that fails. */
export async function newBatch(workspace: Workspace<NewRunOptions>): Promise<Batch> {
  const { options, config, store } = workspace;
  const problem = withPresentJudge(await workspace.builtProblem(), store);
  const configuredMs = (await isConfigured(workspace, problem.name))
    ? config.problem?.timeLimitMs
    : undefined;
  await workspace.executor();
  return {
    createdAt: new Date().toISOString(),
    batch: newId(),
    problem,
    contestTimeMs:
      configuredMs ?? config.run?.timeLimitMs ?? (await workspace.problem()).timeLimitMs,
    scale: (await workspace.problem()).scale,
    given: { config: options.config, problem: options.problem },
    note: options.note ?? null,
    git: await gitState(config.folder),
    machine: thisMachine(),
    jobs: workspace.jobs,
    resumes: [],
  };
}

/** Stores a solver's snapshot, and returns what a run of it is made from. */
export function runFields(
  { store }: Workspace,
  batch: Batch,
  run: { index: number; solver: PreparedSolver; limits: Limits; seeds: readonly string[] },
): RunFields {
  const { index, solver, limits } = run;
  store.prepare();
  solver.snapshot.save(store.objects);
  const { name, given, params, program, sources, from } = solver;
  const label = formatSolverSpec(specNameOf({ solver: name, from: from?.id }), given);
  const named = { index, solver: name, label, from: from?.id };
  return { ...batch, ...named, params, limits, seeds: formatSeeds(run.seeds), program, sources };
}
