import { join } from "node:path";
import { runPending } from "../../execution/run-pending.ts";
import { DEFAULT_SEEDS, PLENTY_OF_SEEDS } from "../../model/defaults.ts";
import { UsageError } from "../../model/errors.ts";
import type { Run } from "../../model/run.ts";
import type { OptionsOf } from "../../options/commands.ts";
import { COMMANDS } from "../../options/commands.ts";
import { stoppingRule } from "../../statistics/sequential.ts";
import { JOURNAL_FILE } from "../../store/journal-reader.ts";
import type { Store } from "../../store/store.ts";
import { remove, sizeOf } from "../../system/files/folders.ts";
import { seedsToRun } from "../../workspace/choose-inputs/seeds.ts";
import { rankIn } from "../../workspace/name-runs/find-best.ts";
import { scopeForNewRuns } from "../../workspace/name-runs/scope.ts";
import { uneditedSince } from "../../workspace/name-runs/version-runs.ts";
import { inWorkspace } from "../../workspace/open.ts";
import { chooseSolvers } from "../../workspace/prepare-solver/choose-solvers.ts";
import { withOwnValues } from "../../workspace/prepare-solver/settings.ts";
import { newBatch, runFields } from "../../workspace/start-runs/batch.ts";
import { chooseLimits } from "../../workspace/start-runs/limits.ts";

export type RunOptions = OptionsOf<"run">;

/** A command that is refused at its first case leaves nothing behind. */
function removeIfEmpty(store: Store, ids: readonly string[]): void {
  const folders = ids.map((id) => store.runFolder(id));
  if (folders.every((folder) => sizeOf(join(folder, JOURNAL_FILE)) === 0)) folders.forEach(remove);
}

/** `seedbed run`: makes one run for each solver, on the same seeds, and carries them out. */
export function run(given: RunOptions = {}): Promise<Run[]> {
  return inWorkspace(COMMANDS.run, given, async (workspace) => {
    const { store, options } = workspace;
    const { untilDecided: duel } = options;
    const limits = await chooseLimits(workspace);
    const chosen = await chooseSolvers(workspace, workspace.given.solvers);
    if (duel && chosen.length !== 2)
      throw new UsageError("--until-decided needs exactly two solvers");
    if (options.reuse && chosen.every(({ from }) => from === undefined))
      throw new UsageError(
        "--reuse needs a run in place of a solver, such as: seedbed run best main --reuse",
      );
    const profiling = options.profilesPrograms
      ? await (await import("./profiles.ts")).startProfiling(workspace, chosen)
      : undefined;
    const solvers = await withOwnValues(workspace, chosen);
    const same = duel ? uneditedSince(store, solvers) : undefined;
    if (same !== undefined) {
      options.onSame?.(same.id);
      return [];
    }
    const seeds = await seedsToRun(workspace, duel ? PLENTY_OF_SEEDS : DEFAULT_SEEDS);
    const batch = await newBatch(workspace);
    const executor = await workspace.executor();
    if (options.signal?.aborted) return [];
    const untilDecided = duel
      ? { ...stoppingRule(options), scale: options.scale ?? batch.scale }
      : undefined;
    const best = options.reuse
      ? rankIn(store, await scopeForNewRuns(workspace)).ranked.at(0)
      : undefined;
    // The note is about what is new, and not about a stored run that it is held against.
    const isOld = solvers.map(
      ({ from, given }) => from !== undefined && Object.keys(given).length === 0,
    );
    const takesNote = (index: number): boolean =>
      !isOld[index] || (!options.reuse && isOld.every(Boolean));
    const headers = solvers
      .map((solver, index) => runFields(workspace, batch, { index, solver, limits, seeds }))
      .map((fields) =>
        store.create({
          ...fields,
          note: takesNote(fields.index) ? fields.note : null,
          untilDecided,
        }),
      );
    if (options.reuse)
      for (const header of headers)
        await (await import("./reuse.ts")).reuseCases(
          workspace,
          header,
          header.from === best?.runs[0].header.id,
        );
    const ids = headers.map(({ id }) => id);
    const carryOut = duel
      ? (await import("../../workspace/start-runs/until-decided.ts")).runDuel
      : runPending;
    const progress = { ...options, onProfile: profiling?.onProfile };
    const runs = await carryOut(store, executor, ids, progress).catch((error: unknown) => {
      if (error instanceof UsageError) removeIfEmpty(store, ids);
      throw error;
    });
    await profiling?.finish(runs);
    return runs;
  });
}
