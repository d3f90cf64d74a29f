/** Lets a run stand for a solver: `best`, `last`, an id, or `main@ID`. */

import { UsageError } from "../../model/errors.ts";
import { declareParams } from "../../model/params.ts";
import type { RunHeader } from "../../model/run.ts";
import { Snapshot } from "../../programs/snapshots/snapshot.ts";
import { LoadedScript } from "../../system/threads/script.ts";
import { findRun } from "../name-runs/find-runs.ts";
import { scopeForNewRuns } from "../name-runs/scope.ts";
import type { Workspace } from "../workspace.ts";
import type { BuiltSolver } from "./prepared-solver.ts";
import { programParams } from "./program-params.ts";

/** A shorter word is more likely a mistyped solver. */
const MIN_PREFIX = 3;

/** Null if the name is no reference to a run. */
export async function runNamed(workspace: Workspace, name: string): Promise<RunHeader | null> {
  const { store } = workspace;
  const reference = name.replace(/^.*@/, "").toLowerCase();
  const isId =
    reference.length >= MIN_PREFIX && store.runIds().some((id) => id.startsWith(reference));
  if (!isId && !/^(best|last(~\d+)?)$/.test(reference)) return null;
  return findRun(store, reference, await scopeForNewRuns(workspace)).header;
}

export async function storedSolver(workspace: Workspace, from: RunHeader): Promise<BuiltSolver> {
  const { store } = workspace;
  const { id, program, sources, params } = from;
  if (program.kind === "imported")
    throw new UsageError(`run ${id} was imported, and has no solver`);
  const shared = {
    description: `${from.label}, as it was in run ${id}`,
    program,
    sources,
    snapshot: new Snapshot(),
    params,
    builtFor: params,
    from,
  };
  if (program.kind === "module") {
    const { describeScript } = await import("../../programs/module/load.ts");
    const exports = await describeScript(
      LoadedScript.from(store.objects, program),
      `run ${id}`,
      workspace.slot.solverProcess,
    );
    const specs = declareParams(Object(exports.values.params));
    return { ...shared, specs, specsFor: () => specs, functions: exports.functions };
  }
  const declared = {
    marked: program.constants?.marked ?? [],
    params,
    reals: [],
    takesAnyParam: program.inPlace,
    buildSteps: program.buildSteps,
  };
  return { ...shared, ...programParams(declared, () => true, store.warn) };
}
