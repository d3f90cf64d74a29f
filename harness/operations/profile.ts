import type { SavedProfile } from "../model/profile.ts";
import type { OptionsOf } from "../options/commands.ts";
import { STEPS } from "../options/commands.ts";
import { findRun } from "../workspace/name-runs/find-runs.ts";
import { scopeOf } from "../workspace/name-runs/scope.ts";
import { inWorkspace } from "../workspace/open.ts";
import { profileProgram } from "../workspace/profile-runs/programs.ts";

export type ProfileOptions = OptionsOf<"profile">;

/** What `run --profile` does after a program's run. */
export function profile(given: ProfileOptions): Promise<SavedProfile | null> {
  return inWorkspace(STEPS.profile, given, async (workspace) => {
    const { store, options } = workspace;
    return profileProgram(workspace, findRun(store, options.run, await scopeOf(workspace)));
  });
}
