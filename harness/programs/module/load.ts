import { relative } from "node:path";
import { DEFAULT_MEMORY_LIMIT_MB, DEFAULT_OUTPUT_LIMIT_MB } from "../../model/defaults.ts";
import { UsageError } from "../../model/errors.ts";
import type { Limits } from "../../model/limits.ts";
import type { Files, Script } from "../../model/task.ts";
import type { ModuleProcess } from "../../system/threads/module-process.ts";
import { LoadedScript } from "../../system/threads/script.ts";
import { Snapshot } from "../snapshots/snapshot.ts";
import type { ModuleExports } from "./describe-job.ts";

const LOADING_LIMITS: Limits = {
  timeMs: 5000,
  memoryMb: DEFAULT_MEMORY_LIMIT_MB,
  outputMb: DEFAULT_OUTPUT_LIMIT_MB,
  steps: null,
};

export interface LoadedModule {
  script: Script;
  sources: Files;
  snapshot: Snapshot;
  exports: ModuleExports;
}

/** Looks at what a compiled module exports. `name` is for the message if it fails. */
export async function describeScript(
  script: LoadedScript,
  name: string,
  host: ModuleProcess,
): Promise<ModuleExports> {
  const job = { handler: "programs/module/describe-job.js", data: null };
  const { value, failure } = await host.runOnce(script, job, LOADING_LIMITS);
  if (failure !== null)
    throw new UsageError(`${name} failed while it was loaded: ${failure.message}`);
  return value as ModuleExports;
}

/** Compiles a module and looks at what it exports. Its code runs in `host`, never in this process. */
export async function loadModule(path: string, host: ModuleProcess): Promise<LoadedModule> {
  host.warmUp();
  const { compileModule } = await import("./compile.ts");
  const { code, map, paths } = await compileModule(path);
  const snapshot = new Snapshot();
  const sources = snapshot.addSources(paths);
  const script = { code: snapshot.add(Buffer.from(code)), map: snapshot.add(Buffer.from(map)) };
  const exports = await describeScript(
    new LoadedScript(script.code, code, map),
    relative(".", path),
    host,
  );
  return { script, sources, snapshot, exports };
}
