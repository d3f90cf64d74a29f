import type { Applied } from "../model/applied.ts";
import type { OptionsOf } from "../options/commands.ts";
import { STEPS } from "../options/commands.ts";
import { findTuning } from "../workspace/name-runs/find-studies.ts";
import { inWorkspace } from "../workspace/open.ts";
import { applyWinner } from "../workspace/run-studies/apply-winner.ts";

export type ApplyOptions = OptionsOf<"apply">;

/** What `--apply` does, for a tuning that has ended. */
export function apply(given: ApplyOptions = {}): Promise<Applied> {
  return inWorkspace(STEPS.apply, given, async (workspace) => {
    const { store, options } = workspace;
    const { definition } = await workspace.problem();
    return applyWinner(workspace, findTuning(store, options.tuning ?? "last", definition.name));
  });
}
