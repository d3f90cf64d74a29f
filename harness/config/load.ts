import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { DEFAULT_CONFIG } from "./defaults.ts";
import type { ConfigFile } from "./schema.ts";

export interface Config extends ConfigFile {
  /** The file, as the user named it; null if there is none. */
  readonly path: string | null;
  /** The folder that paths in the file are relative to. */
  readonly folder: string;
}

export function noConfig(): Config {
  return { path: null, folder: resolve(".") };
}

/** Reads the given config, or `seedbed.toml` if there is one. Otherwise the config is empty. */
export async function loadConfig(given?: string): Promise<Config> {
  const path = given ?? [DEFAULT_CONFIG].find((name) => existsSync(name));
  if (path === undefined) return noConfig();
  const [{ check, readToml }, { configSchema }] = await Promise.all([
    import("./toml.ts"),
    import("./schema.ts"),
  ]);
  return { ...check(path, readToml(path), configSchema), path, folder: dirname(resolve(path)) };
}
