import type { Run } from "../store/format.ts";
import { type DriveOptions, drive } from "./drive.ts";
import { chooseLimits, chooseSolvers, createRun, type LimitOptions, newBatch } from "./plan.ts";
import { inWorkspace, type PlaceOptions } from "./workspace.ts";

export interface RunOptions extends PlaceOptions, LimitOptions, DriveOptions {
  /** As on the command line: `beam:width=200`, a name from the config, or a module's path. */
  solvers?: readonly string[];
  /** As on the command line: `0-99`, `@seeds.txt`, `failed:last`. */
  seeds?: string;
  note?: string;
}

/** Makes one run for each solver, on the same seeds, and carries them out. */
export function run(options: RunOptions = {}): Promise<Run[]> {
  return inWorkspace(options, async (workspace) => {
    const seeds = await workspace.seeds(options.seeds);
    const limits = await chooseLimits(workspace, options);
    const problem = await workspace.builtProblem();
    const solvers = await chooseSolvers(workspace, options.solvers);
    problem.checkSeeds?.(seeds);
    const batch = await newBatch(workspace, options.note);
    if (options.signal?.aborted) return [];
    const ids = solvers.map(
      (solver, index) => createRun(workspace, batch, { index, solver, limits, seeds }).id,
    );
    return drive(workspace.store, workspace.local, ids, options);
  });
}
