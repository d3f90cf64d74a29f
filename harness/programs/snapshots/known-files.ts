/** The files of a program that are known without building or running it. */

import { isAbsolute, resolve } from "node:path";
import { UsageError } from "../../model/errors.ts";
import type { CommandProgram, Step } from "../../model/task.ts";
import { isFile, pathFrom } from "../../system/files/folders.ts";
import {
  filesPrintedTo,
  globFiles,
  looksLikeSource,
  namedFiles,
  usualFiles,
} from "../find-files.ts";
import { findCode, LANGUAGES } from "../languages/index.ts";
import type { SolverCode } from "../languages/solver-code.ts";

/** A program as a config describes it, before it is built. */
export interface ProgramSource extends Pick<CommandProgram, "buildSteps" | "steps" | "inPlace"> {
  /** Globs of further sources, and of further data files. */
  sources?: string[];
  files?: string[];
}

/** The files that some steps name. An absolute path counts only if it is the user's own file. */
export function namedBy(
  steps: readonly Step[],
  source: Pick<ProgramSource, "buildSteps" | "steps">,
  root: string,
): string[] {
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

export interface KnownFiles {
  /** Its code, what its commands name, and what `sources` adds. All paths are absolute. */
  paths: string[];
  /** Null if its language, or the way it is built, is not known. */
  code: SolverCode | null;
}

export function knownFilesOf(source: ProgramSource, root: string, results: string): KnownFiles {
  const globbed = globFiles(root, results, source.sources);
  if (source.sources?.length && globbed.length === 0)
    throw new UsageError("sources: no file matches");
  const code = findCode(source, root);
  const named = namedBy([...source.buildSteps, ...source.steps], source, root).filter(
    looksLikeSource,
  );
  const used = [...(code?.files ?? []), ...(code?.lockFiles ?? [])].filter(isFile);
  return { paths: [...new Set([...used, ...named, ...globbed])], code };
}

/** Where a build cannot be watched, its project files and the sources of its language stand in for what it reads. */
export function likelyBuildFiles(code: SolverCode | null, root: string, results: string): string[] {
  const others = LANGUAGES.filter(
    ({ findCode: knowsCode, findSolvers }) => code === null && findSolvers && !knowsCode,
  );
  const globs = [
    ...LANGUAGES.flatMap(({ projectFiles = [] }) => projectFiles),
    ...others.flatMap(({ endings }) => endings.map((ending) => `*${ending}`)),
  ];
  return usualFiles(
    root,
    results,
    globs.map((glob) => `**/${glob}`),
  );
}
