/** One build step, run under the watcher. */

import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { withFile } from "../../model/errors.ts";
import type { Command } from "../../model/task.ts";
import type { Store } from "../../store/store.ts";
import { isFile, remove } from "../../system/files/folders.ts";
import { stampOf } from "../../system/files/hash.ts";
import { runBuildStep } from "../../system/processes/build.ts";
import type { FileUse } from "../../system/processes/watcher.ts";
import { WatchLog } from "../../system/processes/watcher.ts";
import type { Variables } from "../languages/solver-code.ts";
import type { UserFiles } from "../snapshots/user-files.ts";
import type { BuildCache, BuildRecord } from "./build-cache.ts";
import { hashOfVariables, inputsOf, isCargos } from "./build-inputs.ts";

export interface WatchedStep {
  command: Command;
  folder: string;
  variables: Variables;
  watcher: string;
  users: UserFiles;
  store: Store;
  cache: BuildCache;
}

/** `options` may give another command in its place, and further variables. */
export async function runWatched(
  step: WatchedStep,
  { command = step.command, variables = {} }: { command?: Command; variables?: Variables } = {},
): Promise<FileUse> {
  const { tmpFolder } = step.store;
  withFile("create", tmpFolder, () => mkdirSync(tmpFolder, { recursive: true }));
  const log = new WatchLog(join(tmpFolder, `build-${randomUUID()}`));
  try {
    await runBuildStep(command, step.folder, {
      variables: { ...step.variables, ...variables },
      shown: step.command,
      prefix: [step.watcher, log.path, "build"],
    });
    return log.take().others;
  } finally {
    log.close();
    remove(log.path);
  }
}

/** `earlier` are files that the step made before, and may not have made again. */
export function recordOf(
  { users, variables }: WatchedStep,
  use: FileUse,
  earlier: readonly string[] = [],
): BuildRecord {
  const written = new Set([...use.written].map((path) => users.pathOf(path)));
  const readBack = new Set([...use.readBack].map((path) => users.pathOf(path)));
  const products = new Set(
    [
      ...earlier,
      ...[...written].filter((path) => users.ownerOf(path) !== "other" && !isCargos(path)),
    ].filter(isFile),
  );
  return {
    inputs: inputsOf(use, users, (path) => written.has(path) || products.has(path)),
    products: Object.fromEntries([...products].map((path) => [path, stampOf(path)])),
    finals: [...use.begun]
      .map((path) => users.pathOf(path))
      .filter((path) => products.has(path) && !readBack.has(path)),
    variables: hashOfVariables(variables),
    endedAt: Date.now(),
  };
}
