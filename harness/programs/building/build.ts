/** Runs build steps, but not those whose result is known already. */

import { copyFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { UsageError } from "../../model/errors.ts";
import type { Command, Step } from "../../model/task.ts";
import type { Store } from "../../store/store.ts";
import { replaceFile } from "../../system/files/atomic.ts";
import { hashIfThere } from "../../system/files/hash.ts";
import { runBuildStep } from "../../system/processes/build.ts";
import { isMarkedExecutable } from "../find-files.ts";
import { cacheableBuildOf, withLibraries } from "../languages/index.ts";
import type { CacheableBuild, Variables } from "../languages/solver-code.ts";
import { BuildCache } from "./build-cache.ts";

const PROGRAM = "program";

export interface BuildSettings {
  variables?: Variables;
  /** Set for a build that will not be repeated, so that nothing is precompiled for it. */
  once?: boolean;
  /** Set for a build as on a judge, which does not have seedbed's libraries. */
  withoutLibraries?: boolean;
}

async function quickerCommand(
  { shared }: CacheableBuild,
  cache: BuildCache,
): Promise<Command | null> {
  if (shared === undefined) return null;
  const folder =
    cache.find("header", shared.key) ??
    (await cache.keep("header", shared.key, Date.now(), shared.make));
  return folder === null ? null : shared.commandWith(folder);
}

async function buildIfChanged(
  known: CacheableBuild,
  command: Command,
  folder: string,
  variables: Variables,
  store: Store,
): Promise<void> {
  const cache = new BuildCache(store.folder);
  const { conditions, sources, output } = known;
  const startedAt = Date.now();
  const key = [folder, ...command, ...conditions, ...sources.map(hashIfThere)];
  const made = cache.find("program", key);
  if (made !== null) {
    const kept = join(made, PROGRAM);
    const isThere = hashIfThere(output) === hashIfThere(kept) && isMarkedExecutable(output);
    if (!isThere) replaceFile(output, (temporary) => copyFileSync(kept, temporary));
    return;
  }
  store.prepare();
  const quicker = await quickerCommand(known, cache);
  const inputs = known.findInputs();
  await runBuildStep(quicker ?? command, folder, variables, command).catch((error: unknown) => {
    // Another command may have replaced the precompiled header, or it may be damaged.
    const isHeaderFault =
      quicker !== null &&
      error instanceof UsageError &&
      /PCH|precompiled|internal compiler error|first\.h: /.test(error.message);
    if (!isHeaderFault) throw error;
    return runBuildStep(command, folder, variables);
  });
  await cache.keep("program", key, startedAt, (place) => {
    copyFileSync(output, join(place, PROGRAM));
    return inputs;
  });
}

/** The error for a failed step includes the compiler's output. */
export async function buildWhatChanged(
  steps: readonly Step[],
  root: string,
  store: Store,
  settings: BuildSettings = {},
): Promise<void> {
  const { variables: given = {} } = settings;
  const variables = settings.withoutLibraries ? given : withLibraries(root, given);
  for (const { command, folder: inner = "." } of steps) {
    const folder = resolve(root, inner);
    const isPlain = !settings.once && Object.keys(given).length === 0;
    const known = isPlain ? cacheableBuildOf(command, folder, variables) : null;
    await (known === null
      ? runBuildStep(command, folder, variables)
      : buildIfChanged(known, command, folder, variables, store));
  }
}
