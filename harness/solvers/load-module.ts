import { relative } from "node:path";
import { UsageError } from "../errors.ts";
import type { Lane } from "../execution/lane.ts";
import type { Exports } from "../execution/threads/protocol.ts";
import { LoadedScript } from "../execution/threads/script.ts";
import type { Files, Script } from "../store/format.ts";
import { Snapshot } from "./snapshot.ts";

export interface LoadedModule {
  script: Script;
  sources: Files;
  snapshot: Snapshot;
  exports: Exports;
}

/** Compiles a module and looks at what it exports. Its code never runs in this process. */
export async function loadModule(path: string, lane: Lane): Promise<LoadedModule> {
  lane.solverThread.warmUp();
  const { compileModule } = await import("./compile.ts");
  const { code, map, paths } = await compileModule(path);
  const snapshot = new Snapshot();
  const sources = snapshot.addSources(paths);
  const script = { code: snapshot.add(Buffer.from(code)), map: snapshot.add(Buffer.from(map)) };
  const { value, failure } = await lane.solverThread.describe(
    new LoadedScript(script.code, code, map),
  );
  if (failure !== null) {
    throw new UsageError(`${relative(".", path)} failed while it was loaded: ${failure.message}`);
  }
  return { script, sources, snapshot, exports: value as Exports };
}
