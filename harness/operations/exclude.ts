import type { RunDigest } from "../model/digest.ts";
import type { Run } from "../model/run.ts";
import type { Store } from "../store/store.ts";
import { bestIn, findOneRun, isBest } from "./references.ts";
import { scopeOf } from "./scope.ts";
import type { WorkspaceOptions } from "./workspace.ts";
import { inWorkspace } from "./workspace.ts";

export interface ExcludeOptions extends WorkspaceOptions {
  runs: readonly string[];
  /** Makes the runs count again. */
  undo?: boolean;
}

export function setExcluded(store: Store, id: string, excluded: boolean): void {
  const journal = store.journal(id);
  try {
    store.save({ ...store.header(id), excluded });
  } finally {
    journal.close();
  }
}

/** `seedbed exclude`: leaves runs out of ranks and best scores. `best` stands for all the runs of its version. Returns their ids. */
export function exclude(options: ExcludeOptions): Promise<string[]> {
  return inWorkspace(options, { required: ["runs"], config: "optional" }, async (workspace) => {
    const { store } = workspace;
    const { runs, undo } = workspace.options;
    const scope = await scopeOf(workspace);
    const ids = runs
      .flatMap<Run | RunDigest>((reference) =>
        isBest(reference)
          ? bestIn(store, scope).ranked[0].runs
          : [findOneRun(store, reference, scope)],
      )
      .map(({ header }) => header.id);
    for (const id of ids) setExcluded(store, id, !undo);
    return ids;
  });
}
