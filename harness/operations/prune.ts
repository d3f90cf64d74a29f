import { dirname, join } from "node:path";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import { groupBy, sum } from "../statistics/scores.ts";
import { DATA_FILE } from "../store/journal-reader.ts";
import { isLocked } from "../store/run-lock.ts";
import type { Store } from "../store/store.ts";
import {
  abandonedFiles,
  isStore,
  runFolders,
  unusedLatest,
  unusedObjects,
} from "../store/unused-files.ts";
import { remove, removeIfEmpty, sizeOf } from "../system/files/folders.ts";
import { rankIn } from "../workspace/name-runs/find-best.ts";
import { findRuns } from "../workspace/name-runs/find-runs.ts";
import type { RunScope } from "../workspace/name-runs/scope.ts";
import { historyIn, scopeOf } from "../workspace/name-runs/scope.ts";
import { inWorkspace } from "../workspace/open.ts";

const DEFAULT_KEEP = 10;

export type PruneOptions = OptionsOf<"prune">;

export interface PruneResult {
  /** The runs whose outputs and logs were deleted. */
  pruned: { id: string; bytes: number }[];
  /** The size of the other files that were deleted, because nothing needs them. */
  otherBytes: number;
}

function oldRuns(store: Store, keep: number, scope: RunScope): string[] {
  const history = historyIn(store, scope);
  const byProblem = groupBy(history.runs, ({ header }) => header.problem.name);
  return [...byProblem].flatMap(([name, runs]) => {
    const { ranked, rawBest } = rankIn(store, { ...scope, problem: name });
    const single = runs.filter(({ header }) => header.study === undefined);
    const kept =
      keep === 0 ? [] : [ranked.at(0)?.runs[0], rawBest?.runs[0], ...single.slice(-keep)];
    return runs
      .filter((run) => !kept.some((each) => each?.header.id === run.header.id))
      .map(({ header }) => header.id)
      .filter((id) => !isLocked(store.runFolder(id)));
  });
}

function dropData(store: Store, id: string): void {
  // On a full disk even the lock's empty file may not fit until some data is gone.
  if (!isLocked(store.runFolder(id))) remove(join(store.runFolder(id), DATA_FILE));
  const journal = store.journal(id);
  try {
    journal.dropData();
  } finally {
    journal.close();
  }
}

function pruneStore(store: Store, options: PruneOptions, scope: RunScope): PruneResult {
  const { runs: references = [], keep = DEFAULT_KEEP, dryRun } = options;
  if (!isStore(store) && references.length === 0) return { pruned: [], otherBytes: 0 };
  if (references.length > 0 && options.keep !== undefined)
    store.warn("--keep is not used when runs are named.");
  const ids =
    references.length > 0
      ? findRuns(store, references, scope).map(({ header }) => header.id)
      : oldRuns(store, keep, scope);
  const dataBytes = (id: string): number => sizeOf(join(store.runFolder(id), DATA_FILE));
  const own = new Set(runFolders(store));
  const chosen = new Set(ids.filter((id) => own.has(store.runFolder(id))));
  const pruned = [...chosen]
    .map((id) => ({ id, bytes: dataBytes(id) }))
    .filter(({ bytes }) => bytes > 0);
  let otherBytes = 0;
  const discard = (paths: readonly string[]): void => {
    otherBytes += sum(paths.map(sizeOf));
    if (dryRun) return;
    paths.forEach(remove);
    // A folder directly in the results folder stays, since another command may be about to use it.
    for (const folder of new Set(paths.map(dirname)))
      if (dirname(folder) !== store.folder) removeIfEmpty(folder);
  };

  const keepsOutputs = (id: string): boolean =>
    isLocked(store.runFolder(id)) || (!chosen.has(id) && dataBytes(id) > 0);
  discard([...unusedLatest(store, store.history(), keepsOutputs), ...abandonedFiles(store)]);
  if (!dryRun) for (const { id } of pruned) dropData(store, id);
  const wasUnused = store.objects.whileUnused(() => {
    const unused = unusedObjects(store);
    if (unused === null)
      store.warn(
        "stored programs and inputs are all kept, because a run that cannot be read may need them.",
      );
    discard(unused ?? []);
  });
  if (!wasUnused)
    store.warn(
      "stored programs and inputs are all kept, because another seedbed command is using this folder.",
    );
  return { pruned, otherBytes };
}

/**
 * `seedbed prune`: deletes the outputs and logs of old runs, and every file of seedbed's that nothing needs.
 * The scores, sources, programs and inputs of all runs stay.
 */
export function prune(options: PruneOptions = {}): Promise<PruneResult> {
  return inWorkspace(COMMANDS.prune, options, async (workspace) =>
    pruneStore(workspace.store, workspace.options, await scopeOf(workspace)),
  );
}
