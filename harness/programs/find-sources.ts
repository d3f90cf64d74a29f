/** Decides which of the user's files are a program's sources. */

import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { UsageError, withFile } from "../model/errors.ts";
import type { CommandProgram, Step } from "../model/task.ts";
import { isFile, pathFrom } from "../system/files/folders.ts";
import { BUNDLE_MARK } from "./bundle-header.ts";
import {
  checkSize,
  filesPrintedTo,
  globFiles,
  looksLikeSource,
  namedFiles,
  USUAL_SOURCES,
} from "./find-files.ts";
import { findCode } from "./languages/index.ts";
import type { SolverCode } from "./languages/solver-code.ts";

/** `seedbed source` leaves this file in a folder that it has made inside the contest's. */
export const RESTORED_MARK = ".seedbed-source";

/** A program as a config describes it, before it is built. */
export interface ProgramSource extends Pick<CommandProgram, "buildSteps" | "steps" | "inPlace"> {
  /** Globs of its sources and of its data files. By default, the usual ones. */
  sources?: string[];
  files?: string[];
}

export interface FoundSources {
  /** What `seedbed source` restores. All paths are absolute. */
  paths: string[];
  /** The other files that its code is made from: those under the root, and those outside it. */
  unlisted: string[];
  libraries: string[];
  /** Null if its language, or the way it is built, is not known. */
  code: SolverCode | null;
}

/** The files that some steps name. An absolute path counts only if it is the user's own file. */
export function namedBy(steps: readonly Step[], source: ProgramSource, root: string): string[] {
  const isOwn = (word: string): boolean =>
    !isAbsolute(word) ||
    !pathFrom(root, word).startsWith("../") ||
    source.buildSteps.some(({ command }) => command.slice(1).includes(word));
  const printedTo = filesPrintedTo(source.steps, root);
  return steps
    .flatMap(({ command, folder = "." }) =>
      namedFiles(command.filter(isOwn), resolve(root, folder)),
    )
    .filter((path) => !printedTo.includes(path));
}

function isBundle(path: string): boolean {
  const head = Buffer.alloc(BUNDLE_MARK.length + "// ".length);
  const file = withFile("read", path, () => openSync(path, "r"));
  try {
    readSync(file, head);
  } finally {
    closeSync(file);
  }
  return head.includes(BUNDLE_MARK);
}

/** Whether seedbed itself has written the file, as a bundle or as an old run's source. */
function isFromSeedbed(path: string, root: string): boolean {
  for (let folder = dirname(path); folder.length > root.length; folder = dirname(folder))
    if (existsSync(join(folder, RESTORED_MARK))) return true;
  return isBundle(path);
}

/** The files under a folder that look like the user's sources. */
export function usualSources(root: string, results: string): string[] {
  const found = globFiles(root, results, undefined, USUAL_SOURCES);
  checkSize(found);
  return found.filter((path) => !isFromSeedbed(path, root));
}

export function findSources(source: ProgramSource, root: string, results: string): FoundSources {
  const globbed =
    source.sources === undefined
      ? usualSources(root, results)
      : globFiles(root, results, source.sources, []);
  if (source.sources?.length && globbed.length === 0)
    throw new UsageError("sources: no file matches");

  const code = findCode(source, root);
  const used = code?.files.filter(isFile) ?? [];
  const inside = used.filter((path) => !pathFrom(root, path).startsWith("../"));
  const listed = source.sources === undefined ? [...globbed, ...inside] : globbed;
  const named = namedBy([...source.buildSteps, ...source.steps], source, root).filter(
    looksLikeSource,
  );
  const paths = [...new Set([...listed, ...named])];
  const others = used.filter((path) => !paths.includes(path));
  checkSize([...paths, ...others]);
  return {
    paths,
    unlisted: others.filter((path) => inside.includes(path)),
    libraries: others.filter((path) => !inside.includes(path)),
    code,
  };
}
