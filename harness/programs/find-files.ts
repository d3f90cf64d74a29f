import { lstatSync, type Stats, statSync } from "node:fs";
import { extname, resolve } from "node:path";
import { convertPathToPattern, globSync } from "tinyglobby";
import { UsageError } from "../model/errors.ts";
import type { Step } from "../model/task.ts";
import { pathFrom } from "../system/files/folders.ts";
import { LANGUAGES } from "./languages/index.ts";

const ENDINGS = LANGUAGES.flatMap(({ endings, otherEndings = [] }) => [
  ...endings,
  ...otherEndings,
]);
const anyOf = (names: readonly string[]): string => `{${names.join(",")}}`;
const USUAL_SOURCES: string[] = [
  `**/*${anyOf(ENDINGS)}`,
  `**/${anyOf(LANGUAGES.flatMap(({ projectFiles = [] }) => projectFiles))}`,
];
const NOT_SOURCES = [
  `**/${anyOf(LANGUAGES.flatMap(({ ignoredFolders = [] }) => ignoredFolders))}`,
  "{tools,results,in,out,build}",
];
const USUAL_DEPTH = 5;
const MAX_FILES = 5000;
const MAX_MB = 512;

export function looksLikeSource(path: string): boolean {
  return [...ENDINGS, ".toml"].includes(extname(path).toLowerCase());
}

/** Links are not frozen with a program: they usually lead to an interpreter or to shared files. */
function plainFile(path: string): Stats | null {
  try {
    const stats = lstatSync(path);
    return stats.isFile() ? stats : null;
  } catch {
    return null;
  }
}

export function isMarkedExecutable(path: string): boolean {
  return ((plainFile(path)?.mode ?? 0) & 0o111) !== 0 || path.endsWith(".exe");
}

/** The files that some arguments name. */
export function namedFiles(args: readonly string[], folder: string): string[] {
  return args
    .flatMap((argument) => [argument, `${argument}.exe`])
    .map((argument) => resolve(folder, argument))
    .filter((path) => plainFile(path) !== null);
}

/** The files to which some steps copy what they print. */
export function filesPrintedTo(steps: readonly Step[], root: string): string[] {
  return steps.flatMap(({ stdout, stderr }) =>
    [stdout, stderr].flatMap((name) => (name === undefined ? [] : resolve(root, name))),
  );
}

function search(
  root: string,
  results: string,
  globs: readonly string[],
  skipped: string[],
  deep?: number,
): string[] {
  if (globs.length === 0) return [];
  const inside = pathFrom(root, results);
  const own = inside === "" ? ["{runs,objects,tmp,latest,builds}"] : [convertPathToPattern(inside)];
  const ignore = [...skipped, ...(inside.startsWith("..") ? [] : own)].map(
    (folder) => `${folder}/**`,
  );
  return globSync(globs, { cwd: root, ignore, absolute: true, deep })
    .map((path) => resolve(path))
    .sort();
}

/** The files that match the user's globs. `results` is never searched. */
export function globFiles(root: string, results: string, globs: readonly string[] = []): string[] {
  return search(root, results, globs, []);
}

/** The files that look like sources, outside folders of packages and tools. */
export function usualFiles(root: string, results: string, globs = USUAL_SOURCES): string[] {
  return search(root, results, globs, NOT_SOURCES, USUAL_DEPTH);
}

export function checkSize(paths: readonly string[]): void {
  const tooMany = paths.length > MAX_FILES;
  if (!tooMany && paths.reduce((total, path) => total + statSync(path).size, 0) <= MAX_MB * 2 ** 20)
    return;
  throw new UsageError(
    `the solver's snapshot would have more than ${tooMany ? `${MAX_FILES} files` : `${MAX_MB} MB`}`,
  );
}
