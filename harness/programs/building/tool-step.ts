/**
 * A step of make, CMake, cargo or a script. It always runs, and it decides by dates what to build. So if
 * the contents of its inputs have changed, its products are first made to look old.
 */

import { statSync, utimesSync } from "node:fs";
import { resolve } from "node:path";
import { withFile } from "../../model/errors.ts";
import { isFile } from "../../system/files/folders.ts";
import { stampOf } from "../../system/files/hash.ts";
import { startsWith } from "../../system/files/read-file.ts";
import type { FileUse } from "../../system/processes/watcher.ts";
import { joinedUse, noFileUse } from "../../system/processes/watcher.ts";
import type { Variables } from "../languages/solver-code.ts";
import type { BuildRecord } from "./build-cache.ts";
import { changedInputs, hashOfVariables, isCargos, wasEditedSince } from "./build-inputs.ts";
import type { WatchedStep } from "./watched-step.ts";
import { recordOf, runWatched } from "./watched-step.ts";

/** Cargo builds a crate of the user's again if a source is newer than this file. */
const CARGO_DATE = /\/\.fingerprint\/[^/]+\/dep-[^/]+$/;
const LONG_AGO = new Date(2000);
const PROGRAM_START = Buffer.from("\x7fELF");

/** With these, make builds every target, also if its Makefile does not list a header. */
export function makingAll(): Variables {
  return { MAKEFLAGS: `${process.env.MAKEFLAGS ?? ""} -B`.trim() };
}

function makeOld(paths: readonly string[]): void {
  for (const path of paths.filter(isFile))
    withFile("change", path, () => utimesSync(path, LONG_AGO, LONG_AGO));
}

/** Whether a product is not as the step left it. Steps that share a crate may each have built that from today's files. */
function wasReplaced(step: WatchedStep, path: string, stamp: string): boolean {
  const now = stampOf(path);
  const isFreshElsewhere = (): boolean =>
    step.cache
      .all("steps")
      .some(({ products, inputs }) => products[path] === now && changedInputs(inputs).length === 0);
  return now !== stamp && !(CARGO_DATE.test(path) && isFreshElsewhere());
}

/** The products that must look old. Null if nothing has changed since the last build. */
function staleProducts(
  step: WatchedStep,
  last: BuildRecord,
  replaced: readonly string[],
): string[] | null {
  const changed = changedInputs(last.inputs);
  if (changed.length + replaced.length === 0 && last.variables === hashOfVariables(step.variables))
    return null;
  // Cargo knows all its inputs, and misses only a changed file that has an old date.
  const foolsCargo =
    replaced.some((path) => CARGO_DATE.test(path)) ||
    changed.some((path) => isFile(path) && statSync(path).mtimeMs <= last.endedAt);
  // What the user has changed since is the user's.
  const isOurs = (path: string): boolean =>
    !replaced.includes(path) && !last.inputs.read.includes(path);
  return Object.keys(last.products).filter((path) =>
    CARGO_DATE.test(path) ? foolsCargo : isOurs(path),
  );
}

/** What the step has taken to be up to date: cargo's crates, Java's classes, and compiled files whose date it asked for. */
function trustedProducts({ users }: WatchedStep, { read, looked, written }: FileUse): string[] {
  const opened = new Set([...read].map((path) => users.pathOf(path)));
  const isCompiled = (path: string): boolean =>
    users.ownerOf(path) !== "other" &&
    (path.endsWith(".class") ||
      (!opened.has(path) && !isCargos(path) && startsWith(path, PROGRAM_START)));
  return [...new Set([...read, ...looked].map((path) => users.pathOf(path)))].filter(
    (path) => isFile(path) && !written.has(path) && (CARGO_DATE.test(path) || isCompiled(path)),
  );
}

export async function buildByTool(step: WatchedStep): Promise<BuildRecord> {
  const key = [step.folder, ...step.command];
  const last = step.cache.find("steps", key);
  const made = last?.products ?? {};
  const replaced = Object.keys(made).filter((path) => wasReplaced(step, path, made[path]));
  const stale = last === null ? [] : staleProducts(step, last, replaced);
  const startedAt = Date.now();
  makeOld(stale ?? []);
  const variables = stale === null ? {} : makingAll();
  let use = await runWatched(step, { variables });
  // Someone else has built these, from files that are not known.
  const unknown = trustedProducts(step, use).filter(
    (path) => !(path in made) || replaced.includes(path),
  );
  makeOld(unknown);
  if (unknown.length > 0) use = joinedUse(use, await runWatched(step));
  // What was not built again was made from the files that an earlier build read.
  if (last !== null && (stale === null || trustedProducts(step, use).length > 0)) {
    const isStillUsed = (path: string): boolean => stale === null || use.looked.has(path);
    use = joinedUse(use, { ...noFileUse(), read: new Set(last.inputs.read.filter(isStillUsed)) });
  }
  const dates = [...use.read, ...use.written]
    .map((path) => resolve(path))
    .filter((path) => CARGO_DATE.test(path));
  const record = recordOf(step, use, [...Object.keys(made), ...unknown, ...dates]);
  if (stale === null && last !== null) {
    record.finals = [...new Set([...record.finals, ...last.finals])].filter(isFile);
    record.inputs.own = { ...last.inputs.own, ...record.inputs.own };
    record.inputs.system = { ...last.inputs.system, ...record.inputs.system };
  }
  // After an edit during the build, the next one must find that everything has changed.
  const isSure = !wasEditedSince(record.inputs, startedAt);
  const doubtful = Object.fromEntries(
    Object.keys(record.inputs.own).map((path) => [path, "unknown"]),
  );
  await step.cache.keep("steps", key, async () =>
    isSure ? record : { ...record, inputs: { ...record.inputs, own: doubtful } },
  );
  return record;
}
