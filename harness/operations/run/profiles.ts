/** `--profile`: a module is profiled while it runs, and a program runs again for it. */

import type { ProgressOptions } from "../../model/progress-options.ts";
import type { Run } from "../../model/run.ts";
import type { OptionsOf } from "../../options/commands.ts";
import type { PreparedSolver } from "../../workspace/prepare-solver/prepared-solver.ts";
import { ModuleProfiles } from "../../workspace/profile-runs/modules.ts";
import { checkProfiler, profileProgram } from "../../workspace/profile-runs/programs.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export interface Profiling {
  onProfile: ProgressOptions["onProfile"];
  /** Call it when the runs have ended. */
  finish(runs: readonly Run[]): Promise<void>;
}

/** Refuses at once a program that could not be profiled. */
export async function startProfiling(
  workspace: Workspace<OptionsOf<"run">>,
  solvers: readonly PreparedSolver[],
): Promise<Profiling> {
  const { signal, onProfile } = workspace.options;
  for (const solver of solvers) await checkProfiler(workspace, solver);
  const modules = new ModuleProfiles(workspace.store);
  const finish = async (runs: readonly Run[]): Promise<void> => {
    for (const run of runs) {
      const { header } = run;
      const saved =
        header.program.kind === "module" || signal?.aborted
          ? modules.save(header)
          : await profileProgram(workspace, run);
      if (saved === null)
        workspace.warn(
          `${header.label} has no profile: only cases that end by themselves give one.`,
        );
      else onProfile?.(saved);
    }
  };
  return { onProfile: modules.add, finish };
}
