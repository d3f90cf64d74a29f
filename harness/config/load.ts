import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import type { PahcerSetup } from "../peers/pahcer-config.ts";
import { DEFAULT_CONFIG, PAHCER_CONFIG } from "./defaults.ts";
import type { ConfigFile } from "./schema.ts";

export interface Config extends ConfigFile {
  /** The file, as the user named it; null if there is none. */
  readonly path: string | null;
  /** The folder that paths in the file are relative to. */
  readonly folder: string;
  /** By solver, the parameters that are written with a decimal point. */
  readonly reals?: Record<string, string[]>;
  /** Set if the file is pahcer's. */
  readonly pahcer?: PahcerSetup;
}

export function noConfig(): Config {
  return { path: null, folder: resolve(".") };
}

/** Reads the given config, or else seedbed's or pahcer's usual file. With none, it is empty. */
export async function loadConfig(given?: string): Promise<Config> {
  const path = given ?? [DEFAULT_CONFIG, PAHCER_CONFIG].find((name) => existsSync(name));
  if (path === undefined) return noConfig();
  const [{ check, readToml }, { configSchema }] = await Promise.all([
    import("./toml.ts"),
    import("./schema.ts"),
  ]);
  const data = readToml(path);
  if (basename(path) === PAHCER_CONFIG || ("test" in data && !("solvers" in data))) {
    return (await import("../peers/pahcer-config.ts")).fromPahcer(path, data);
  }
  const checked = check(path, data, configSchema);
  const { solvers = {} } = readToml(path, true) as ConfigFile;
  const reals = Object.entries(solvers).map(([name, { params = {} }]) => [
    name,
    Object.keys(params).filter((key) => typeof params[key] === "number"),
  ]);
  return { ...checked, reals: Object.fromEntries(reals), path, folder: dirname(resolve(path)) };
}
