import type { Executor } from "../../execution/executor.ts";
import type { PrepareRun } from "../../execution/run-pending.ts";
import { runPending } from "../../execution/run-pending.ts";
import type { ProgressOptions } from "../../model/progress-options.ts";
import type { Run } from "../../model/run.ts";
import { formatSeeds } from "../../model/seeds.ts";
import { Duel } from "../../statistics/duel.ts";
import type { Store } from "../../store/store.ts";

/** Removes the seeds that a decided duel did not need, so that its runs are complete. */
function dropUnusedSeeds(store: Store, id: string): Run {
  const journal = store.journal(id);
  try {
    const { header, cases } = store.readById(id);
    const trimmed = { ...header, seeds: formatSeeds(cases.map(({ seed }) => seed)) };
    store.save(trimmed);
    return { header: trimmed, cases, pending: [] };
  } finally {
    journal.close();
  }
}

/** Runs two runs until it is decided which is better. It takes the same arguments as `runPending`. */
export async function runDuel(
  store: Store,
  executor: Executor,
  ids: readonly string[],
  options: ProgressOptions,
  prepare?: PrepareRun,
): Promise<Run[]> {
  if (new Duel(ids.map((id) => store.readById(id))).decided)
    for (const id of ids) dropUnusedSeeds(store, id);
  let duel: Duel | undefined;
  const runs = await runPending(
    store,
    executor,
    ids,
    {
      ...options,
      onStart(started, cases) {
        duel = new Duel(started);
        // If it is decided already, only JE cases are left, and all of them should run.
        if (duel.decided) duel = undefined;
        options.onStart?.(started, cases);
      },
      onCase(header, record) {
        duel?.add(header, record);
        return options.onCase?.(header, record) ?? (duel?.decided ? "stop" : undefined);
      },
    },
    prepare,
  );
  return duel?.decided ? ids.map((id) => dropUnusedSeeds(store, id)) : runs;
}
