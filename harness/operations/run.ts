import { join } from "node:path";
import { runPending } from "../execution/run-pending.ts";
import { DEFAULT_SEEDS, PLENTY_OF_SEEDS } from "../model/defaults.ts";
import { UsageError } from "../model/errors.ts";
import type { Run } from "../model/run.ts";
import { DEFAULT_FAILURE_RATE } from "../statistics/failure-rate.ts";
import { JOURNAL_FILE } from "../store/journal-reader.ts";
import type { Store } from "../store/store.ts";
import { remove, sizeOf } from "../system/files/folders.ts";
import { scopeForNewRuns, seedsToRun } from "./choose-seeds.ts";
import type { NewRunOptions } from "./new-runs.ts";
import { chooseLimits, chooseSolvers, newBatch, runFields } from "./new-runs.ts";
import { rankIn } from "./references.ts";
import { withOwnValues } from "./variants.ts";
import { inWorkspace } from "./workspace.ts";

export interface RunOptions extends NewRunOptions {
  /** As on the command line: `beam:width=200`, a name from the config, a module's path, or a run. */
  solvers?: readonly string[];
  /** Stop once it is known which of two solvers is better, or that they are within `tolerance`. */
  untilDecided?: boolean;
  tolerance?: number;
  /** With `untilDecided`: failures that are rarer than this need not be ruled out. By default 0.05. */
  failureRate?: number;
  /** Where a run stands for a solver, take its stored results in place of running those cases again. */
  reuse?: boolean;
  /** Set if `profile` will be called for the programs' runs. One that could not be profiled is then refused at once. */
  profilesPrograms?: boolean;
}

/** A command that is refused at its first case leaves nothing behind. */
function removeIfEmpty(store: Store, ids: readonly string[]): void {
  const folders = ids.map((id) => store.runFolder(id));
  if (folders.every((folder) => sizeOf(join(folder, JOURNAL_FILE)) === 0)) folders.forEach(remove);
}

/** `seedbed run`: makes one run for each solver, on the same seeds, and carries them out. */
export function run(given: RunOptions = {}): Promise<Run[]> {
  return inWorkspace(given, {}, async (workspace) => {
    const { store, options } = workspace;
    const { untilDecided: duel, tolerance } = options;
    if (tolerance !== undefined && !duel)
      throw new UsageError("--tolerance goes with --until-decided");
    if (options.failureRate !== undefined && !duel)
      throw new UsageError("--failure-rate goes with --until-decided");
    const limits = await chooseLimits(workspace);
    const chosen = await chooseSolvers(workspace, options.solvers);
    if (duel && chosen.length !== 2)
      throw new UsageError("--until-decided needs exactly two solvers");
    if (options.reuse && chosen.every(({ from }) => from === undefined))
      throw new UsageError(
        "--reuse needs a run in place of a solver, such as: seedbed run best main --reuse",
      );
    if (options.profilesPrograms)
      for (const solver of chosen)
        await (await import("./profile.ts")).checkProfiler(workspace, solver);
    const solvers = await withOwnValues(store, chosen);
    const seeds = await seedsToRun(workspace, duel ? PLENTY_OF_SEEDS : DEFAULT_SEEDS);
    const batch = await newBatch(workspace);
    const executor = await workspace.executor();
    if (options.signal?.aborted) return [];
    const failureRate =
      options.failureRate ?? workspace.config.run?.failure_rate ?? DEFAULT_FAILURE_RATE;
    const untilDecided = duel
      ? { tolerance: tolerance ?? 0, failureRate, scale: options.scale ?? batch.scale }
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
    const carryOut = duel ? (await import("./until-decided.ts")).runDuel : runPending;
    return carryOut(store, executor, ids, options).catch((error: unknown) => {
      if (error instanceof UsageError) removeIfEmpty(store, ids);
      throw error;
    });
  });
}
