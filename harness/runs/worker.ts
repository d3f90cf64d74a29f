import { hostname } from "node:os";
import { noConfig } from "../config/load.ts";
import { thisMachine } from "../store/provenance.ts";
import { inWorkspace, type PlaceOptions } from "./workspace.ts";

export interface WorkerOptions extends Pick<PlaceOptions, "results" | "jobs" | "onWarning"> {
  queue: string;
  /** What its cases are marked with. By default, the host's name and the process's id. */
  name?: string;
  signal: AbortSignal;
  onMessage?(text: string): void;
}

/** Runs cases from a queue until the signal aborts. What it is sent and builds is kept in `results`. */
export function worker(options: WorkerOptions): Promise<void> {
  const { name = `${hostname()}-${process.pid}`, signal, onMessage = () => {} } = options;
  return inWorkspace(
    options,
    async (workspace) => {
      const { store, local, jobs } = workspace;
      const { cores } = thisMachine();
      if (jobs > cores)
        workspace.warn(
          `--jobs ${jobs} exceeds the cores, so timed scores will be lower. Use --jobs ${cores}.`,
        );
      const [server, { work }] = await Promise.all([
        workspace.server(options.queue),
        import("../execution/queue/worker.ts"),
      ]);
      store.prepare();
      await work({ server, name, store, local, signal, say: onMessage });
    },
    noConfig(),
  );
}
