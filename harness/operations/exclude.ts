import type { RunDigest } from "../model/digest.ts";
import type { Run } from "../model/run.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import type { Store } from "../store/store.ts";
import { bestIn, isBest } from "../workspace/name-runs/find-best.ts";
import { findRun } from "../workspace/name-runs/find-runs.ts";
import { scopeOf } from "../workspace/name-runs/scope.ts";
import { inWorkspace } from "../workspace/open.ts";

export type ExcludeOptions = OptionsOf<"exclude">;

function setExcluded(store: Store, id: string, excluded: boolean): void {
  const journal = store.journal(id);
  try {
    store.save({ ...store.header(id), excluded });
  } finally {
    journal.close();
  }
}

/** `seedbed exclude`: leaves runs out of ranks and best scores. `best` stands for all the runs of its version. Returns their ids. */
export function exclude(options: ExcludeOptions): Promise<string[]> {
  return inWorkspace(COMMANDS.exclude, options, async (workspace) => {
    const { store } = workspace;
    const { runs, undo } = workspace.options;
    const scope = await scopeOf(workspace);
    const ids = runs
      .flatMap<Run | RunDigest>((reference) =>
        isBest(reference)
          ? bestIn(store, scope).ranked[0].runs
          : [findRun(store, reference, scope)],
      )
      .map(({ header }) => header.id);
    for (const id of ids) setExcluded(store, id, !undo);
    return ids;
  });
}
