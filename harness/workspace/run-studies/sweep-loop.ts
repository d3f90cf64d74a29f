import type { PrepareRun } from "../../execution/run-pending.ts";
import { runPending } from "../../execution/run-pending.ts";
import type { ProgressOptions } from "../../model/progress-options.ts";
import type { SweepResult, SweepStudy } from "../../model/study.ts";
import { columnsOf } from "../../model/study.ts";
import type { CommonOptions } from "../../options/shared.ts";
import { lockStudy, saveStudy } from "../../store/studies.ts";
import type { Workspace } from "../workspace.ts";
import { addRuns } from "./study-runs.ts";

/** Creates the runs that a sweep lacks, and runs all that is pending. */
export async function continueSweep(
  workspace: Workspace<CommonOptions & ProgressOptions>,
  study: SweepStudy,
  prepare?: PrepareRun,
): Promise<SweepResult> {
  const { store, options } = workspace;
  const cells = study.grid.flatMap((params) =>
    columnsOf(study, study.template.limits).map((limits) => ({ params, limits })),
  );
  const unlock = lockStudy(store, study.id);
  try {
    const missing = cells.flatMap(({ params, limits }, index) => {
      const id = study.runIds[index];
      return id != null && store.findHeader(id) !== null ? [] : { index, params, limits };
    });
    await addRuns(workspace, study, missing);
    const ids = study.runIds.filter((id) => id !== null);
    saveStudy(store, study);
    const executor = await workspace.executor();
    return {
      study,
      runs: await runPending(store, executor, ids, { ...options, quiet: true }, prepare),
    };
  } finally {
    unlock();
  }
}
