import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { replaceFile } from "../files/atomic.ts";
import { sha256 } from "../files/hash.ts";
import { PACKAGE_ROOT } from "../package.ts";

const compiled = new Map<string, string | null>();

export const helpersFolder = (usual: string): string => process.env.SEEDBED_HELPERS_FOLDER || usual;

function compile(
  sources: readonly string[],
  folder: string,
  flags: string[],
  works: (path: string) => boolean,
): string | null {
  if (process.platform !== "linux" || process.env.SEEDBED_NO_WAITER) return null;
  const paths = sources.map((name) => join(PACKAGE_ROOT, "harness", "system", name));
  const [source] = paths;
  const hash = sha256(Buffer.concat(paths.map((each) => readFileSync(each))));
  const file = `${basename(source, ".c")}-${process.arch}-${hash.slice(0, 12)}`;
  const path = join(helpersFolder(folder), file);
  if (works(path)) return path;
  try {
    replaceFile(path, (temporary) => spawnSync("cc", ["-o", temporary, source, ...flags]));
  } catch {
    return null;
  }
  return works(path) ? path : null;
}

function compileOnce(...args: Parameters<typeof compile>): string | null {
  const key = join(args[1], args[0][0]);
  if (!compiled.has(key)) compiled.set(key, compile(...args));
  return compiled.get(key) ?? null;
}

/**
 * One of our C programs, compiled once into `folder`, or into SEEDBED_HELPERS_FOLDER if that is set.
 * Null without Linux and a C compiler.
 */
export function findCHelper(name: "waiter" | "wrapper" | "watcher", folder: string): string | null {
  return compileOnce(
    [`processes/${name}.c`],
    folder,
    [],
    (path) => spawnSync(path, { stdio: "ignore" }).status !== null,
  );
}

/** The same for the library that gives a solver its clock. */
export function findClockLibrary(folder: string): string | null {
  const flags = [
    "-O2",
    "-shared",
    "-fPIC",
    "-Werror=implicit-function-declaration",
    "-pthread",
    "-ldl",
  ];
  return compileOnce(["clock/clock.c", "clock/track.h"], folder, flags, existsSync);
}
