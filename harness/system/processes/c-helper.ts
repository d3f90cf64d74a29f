import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "../files/atomic.ts";
import { sha256 } from "../files/hash.ts";
import { PACKAGE_ROOT } from "../package.ts";

const compiled = new Map<string, string | null>();

export const helpersFolder = (usual: string): string => process.env.SEEDBED_HELPERS_FOLDER || usual;

function compile(
  name: string,
  folder: string,
  flags: string[],
  works: (path: string) => boolean,
): string | null {
  if (process.platform !== "linux" || process.env.SEEDBED_NO_WAITER) return null;
  const source = join(PACKAGE_ROOT, "harness", "system", "processes", `${name}.c`);
  const file = `${name}-${process.arch}-${sha256(readFileSync(source)).slice(0, 12)}`;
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
  const key = join(args[1], args[0]);
  if (!compiled.has(key)) compiled.set(key, compile(...args));
  return compiled.get(key) ?? null;
}

/**
 * One of our C programs, compiled once into `folder`, or into SEEDBED_HELPERS_FOLDER if that is set.
 * Null without Linux and a C compiler.
 */
export function findCHelper(name: "waiter" | "wrapper" | "watcher", folder: string): string | null {
  return compileOnce(
    name,
    folder,
    [],
    (path) => spawnSync(path, { stdio: "ignore" }).status !== null,
  );
}

/** The same for a shared library. */
export function findCLibrary(name: "slow-clock", folder: string): string | null {
  return compileOnce(name, folder, ["-O2", "-shared", "-fPIC", "-ldl"], existsSync);
}
