import { lstatSync, readdirSync, type Stats, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { convertPathToPattern, globSync } from "tinyglobby";
import { UsageError } from "../errors.ts";
import { pathFrom } from "./snapshot.ts";

const CODE =
  "c,cc,cpp,cxx,h,hh,hpp,inc,rs,py,pyx,java,kt,scala,cs,csproj,go,js,mjs,cjs,ts,rb,nim,jl,hs,ml,zig,d,swift,lua,pl,sh";
export const USUAL_SOURCES: string[] = [
  `**/*.{${CODE}}`,
  "**/{Cargo.toml,Cargo.lock,Makefile,CMakeLists.txt,go.mod}",
];
const NOT_SOURCES = ["**/{node_modules,target,venv,__pycache__}", "{tools,results,in,out,build}"];
const SOURCE_NAME = new RegExp(`\\.(${CODE.replaceAll(",", "|")}|toml)$`, "i");
const USUAL_DEPTH = 5;
const MAX_FILES = 5000;
const MAX_MB = 512;

export function looksLikeSource(path: string): boolean {
  return SOURCE_NAME.test(path);
}

/** A link is no part of a program: it leads to an interpreter, or to something that is shared. */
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

/** The files that match the user's globs, or else the usual ones; never any of `results`. */
export function globFiles(
  root: string,
  results: string,
  given: string[] | undefined,
  usual: string[],
): string[] {
  const inside = pathFrom(root, results);
  const own = inside === "" ? ["{runs,objects,tmp,latest}"] : [convertPathToPattern(inside)];
  const ignore = [
    ...(given === undefined ? NOT_SOURCES : []),
    ...(inside.startsWith("..") ? [] : own),
  ];
  const options = { cwd: root, ignore: ignore.map((folder) => `${folder}/**`), absolute: true };
  const found =
    given === undefined
      ? globSync(usual, { ...options, deep: USUAL_DEPTH })
      : globSync(given, options);
  return found.map((path) => resolve(path)).sort();
}

/** The programs that lie directly in a folder, which a script may well call. */
export function executablesIn(folder: string): string[] {
  return readdirSync(folder)
    .map((name) => join(folder, name))
    .filter((path) => plainFile(path) !== null && isMarkedExecutable(path));
}

export function checkSize(paths: readonly string[]): void {
  const tooMany = paths.length > MAX_FILES;
  if (!tooMany && paths.reduce((total, path) => total + statSync(path).size, 0) <= MAX_MB * 2 ** 20)
    return;
  throw new UsageError(
    `its snapshot would have more than ${tooMany ? `${MAX_FILES} files` : `${MAX_MB} MB`}; ` +
      "name the files that it needs with `sources` and `files`",
  );
}
