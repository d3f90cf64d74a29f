import type { Profiler } from "node:inspector";
import { MachineError } from "../errors.ts";
import type { Case, Executor } from "../execution/executor.ts";
import type { Outcome } from "../execution/outcome.ts";
import type { CaseRecord, Run, RunHeader } from "../store/format.ts";
import type { Journal } from "../store/journal.ts";
import { LatestOutputs } from "../store/latest.ts";
import type { Store } from "../store/store.ts";

/** How a caller follows and steers the cases of a command. */
export interface DriveOptions {
  /** Aborting it ends the cases under way; those that have finished are kept. */
  signal?: AbortSignal;
  /** Leave `latest/` as it is. */
  quiet?: boolean;
  /** Stop at the first verdict that is not OK. */
  failFast?: boolean;
  /** Called before the first case, with the runs as they stand and the number of cases to come. */
  onStart?(runs: readonly Run[], cases: number): void;
  /** Called once a case is in the journal. Returning `"stop"` ends the work. */
  onCase?(run: RunHeader, record: CaseRecord): "stop" | undefined;
  /** Receives the log of the first case as it is written. */
  onLog?(chunk: Buffer): void;
  /** Has every case profiled, and receives the profiles. */
  onProfile?(run: RunHeader, profile: Profiler.Profile): void;
}

interface RunCase extends Case {
  readonly task: RunHeader;
}

/**
 * The pending cases, seed by seed. The solvers take turns to go first, so that the machine's drift
 * hits all alike, and an interrupted command has covered the same seeds with each.
 */
function* interleave(
  runs: readonly Run[],
  store: Store,
  options: DriveOptions,
): Generator<RunCase[]> {
  const pending = runs.map((run) => new Set(run.pending));
  const profile = options.onProfile !== undefined;
  let { onLog } = options;
  let turn = 0;
  for (const run of runs) {
    for (const seed of store.seedsOf(run.header)) {
      const group: RunCase[] = [];
      for (let offset = 0; offset < runs.length; offset++) {
        const place = (turn + offset) % runs.length;
        if (!pending[place].delete(seed)) continue;
        group.push({ task: runs[place].header, seed, profile, onLog });
        onLog = undefined;
      }
      if (group.length === 0) continue;
      turn++;
      yield group;
    }
  }
}

/**
 * Runs what is pending in some runs, journals each case as it ends, and returns the runs as they
 * then stand. `amend` may change a header, once the run is locked.
 */
export async function drive(
  store: Store,
  executor: Executor,
  ids: readonly string[],
  options: DriveOptions,
  amend: (header: RunHeader) => RunHeader = (header) => header,
): Promise<Run[]> {
  const journals = new Map<string, Journal>();
  const latest = new LatestOutputs(store.folder);
  const halt = new AbortController();
  const stop = (): void => halt.abort();
  const done = ({ task }: RunCase, { result, output, log, profile }: Outcome): void => {
    const record = (journals.get(task.id) as Journal).append(result, output, log);
    if (!options.quiet) latest.keep(task.label, result.seed, output);
    if (profile !== undefined) options.onProfile?.(task, profile);
    const wish = options.onCase?.(task, record);
    if (wish === "stop" || (options.failFast && record.verdict !== "OK")) stop();
  };
  options.signal?.addEventListener("abort", stop);
  if (options.signal?.aborted) stop();
  try {
    for (const id of new Set(ids)) journals.set(id, store.journal(id));
    const runs = [...journals.keys()].map((id) => store.read(amend(store.header(id))));
    options.onStart?.(
      runs,
      runs.reduce((count, run) => count + run.pending.length, 0),
    );
    await executor.run(interleave(runs, store, options), done, halt.signal);
    return runs.map(({ header }) => store.read(header));
  } catch (error) {
    if (!(error instanceof MachineError)) throw error;
    const remedy = "Every finished case is kept. Mend the cause, then go on with `seedbed resume`.";
    throw new MachineError(`${error.message}\n${remedy}`);
  } finally {
    options.signal?.removeEventListener("abort", stop);
    for (const journal of journals.values()) journal.close();
  }
}
