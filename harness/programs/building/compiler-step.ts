/** A direct call of a compiler. It is skipped if nothing that it read, or looked for in vain, has changed. */

import { copyFileSync } from "node:fs";
import { cpus } from "node:os";
import { dirname, join } from "node:path";
import { UsageError } from "../../model/errors.ts";
import type { Command, Files } from "../../model/task.ts";
import { replaceFile } from "../../system/files/atomic.ts";
import { isFile, isInside } from "../../system/files/folders.ts";
import { hashIfThere } from "../../system/files/hash.ts";
import { readIfThere } from "../../system/files/read-file.ts";
import { isMarkedExecutable } from "../find-files.ts";
import type { DirectCall, SharedPart } from "../languages/solver-code.ts";
import type { BuildRecord, KeptBuild } from "./build-cache.ts";
import { changedInputs, hashOfVariables, wasEditedSince } from "./build-inputs.ts";
import type { WatchedStep } from "./watched-step.ts";
import { recordOf, runWatched } from "./watched-step.ts";

const USES_THE_TIME = /__(DATE|TIME|TIMESTAMP)__/;

function findFresh(
  { cache }: WatchedStep,
  kind: "program" | "header",
  key: readonly string[],
): KeptBuild | null {
  const kept = cache.find(kind, key);
  return kept !== null && changedInputs(kept.inputs).length === 0 ? kept : null;
}

/** The command that uses a precompiled header, which is made now if need be. */
async function quickerCommand(
  step: WatchedStep,
  shared: SharedPart | undefined,
): Promise<Command | undefined> {
  if (shared === undefined) return undefined;
  const key = [...shared.key, cpus()[0]?.model ?? ""];
  const make = async (folder: string): Promise<BuildRecord | null> => {
    const record = recordOf(step, await runWatched(step, { command: shared.prepare(folder) }));
    const { own, system, read } = record.inputs;
    // A header of the user's in place of a standard one may be another in the next folder.
    if (read.some(isFile)) return null;
    const lasting = (files: Files): Files =>
      Object.fromEntries(
        Object.entries(files).filter(([path]) => !isInside(dirname(folder), path)),
      );
    return {
      ...record,
      inputs: { own: lasting(own), system: lasting(system), read: [], looked: [] },
    };
  };
  const kept = findFresh(step, "header", key) ?? (await step.cache.keep("header", key, make));
  return kept === null ? undefined : shared.commandWith(kept.folder);
}

/** Puts back what the build made. False if that would replace a file that is no program, such as a log. */
function restore({ products, folder }: KeptBuild): boolean {
  const different = Object.keys(products)
    .map((path, at) => ({ path, kept: join(folder, String(at)) }))
    .filter(
      ({ path, kept }) =>
        hashIfThere(path) !== hashIfThere(kept) ||
        isMarkedExecutable(path) !== isMarkedExecutable(kept),
    );
  if (different.some(({ path, kept }) => isFile(path) && !isMarkedExecutable(kept))) return false;
  for (const { path, kept } of different)
    replaceFile(path, (temporary) => copyFileSync(kept, temporary));
  return true;
}

export async function buildByCompiler(step: WatchedStep, call: DirectCall): Promise<BuildRecord> {
  const { command, folder, variables, cache } = step;
  const conditions = [hashOfVariables(variables), cpus()[0]?.model ?? ""];
  const key = [folder, ...command, ...conditions, ...call.sources.map(hashIfThere)];
  const kept = findFresh(step, "program", key);
  if (kept !== null && restore(kept)) return kept;
  const quicker = await quickerCommand(step, call.shared?.());
  const startedAt = Date.now();
  const use = await runWatched(step, { command: quicker }).catch((error: unknown) => {
    // Another command may have replaced the precompiled header, or it may be damaged.
    const isHeaderFault =
      quicker !== undefined &&
      error instanceof UsageError &&
      /PCH|precompiled|internal compiler error|first\.h: /.test(error.message);
    if (!isHeaderFault) throw error;
    return runWatched(step);
  });
  const record = recordOf(step, use);
  const { inputs, products } = record;
  // A compiler that has not read its sources has had a server or a container do the work.
  const isKnown =
    call.sources.every((path) => inputs.read.includes(path)) &&
    Object.keys(products).length > 0 &&
    !inputs.read.some((path) => isFile(path) && USES_THE_TIME.test(String(readIfThere(path))));
  if (isKnown && !wasEditedSince(inputs, startedAt))
    await cache.keep("program", key, async (place) => {
      for (const [at, path] of Object.keys(products).entries())
        copyFileSync(path, join(place, String(at)));
      return record;
    });
  return record;
}
