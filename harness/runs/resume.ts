import { noConfig } from "../config/load.ts";
import { formatSeeds, parseSeeds } from "../config/seeds.ts";
import { at, UsageError } from "../errors.ts";
import type { Run, RunHeader } from "../store/format.ts";
import { thisMachine } from "../store/provenance.ts";
import { findRuns } from "../store/references.ts";
import { Store } from "../store/store.ts";
import { findStudy, runsOf } from "../store/studies.ts";
import { type DriveOptions, drive } from "./drive.ts";
import { driveDuel, isDuel } from "./until-decided.ts";
import { inWorkspace, type PlaceOptions, type Workspace } from "./workspace.ts";

export interface ResumeOptions extends PlaceOptions, DriveOptions {
  /** Ids, prefixes, `last` or `best`. By default, the runs of the last command. */
  runs?: readonly string[];
  /** Seeds to add to the runs. */
  seeds?: string;
}

function extend({ store, jobs }: Workspace, header: RunHeader, added: string[]): RunHeader {
  const seeds = at("--seeds", () =>
    formatSeeds(parseSeeds(`${header.seeds},${formatSeeds(added)}`)),
  );
  if (store.read({ ...header, seeds }).pending.length === 0) return header;
  const resumes = [
    ...header.resumes,
    { at: new Date().toISOString(), machine: thisMachine(), jobs },
  ];
  const extended = { ...header, seeds, resumes };
  store.save(extended);
  return extended;
}

/**
 * Runs the cases that have no result yet, from the runs' own snapshots and with their own limits.
 * No config is read, so nothing that was edited since can change or hinder it.
 */
export async function resume(options: ResumeOptions = {}): Promise<Run[]> {
  const store = new Store(options.results, options.onWarning);
  const { runs = [], problem } = options;
  const study = findStudy(store, runs, problem);
  const headers =
    study === null
      ? findRuns(store, runs, problem).map(({ header }) => header)
      : runsOf(store, study);
  const imported = headers.find(({ program }) => program.kind === "imported");
  if (imported !== undefined)
    throw new UsageError(`run ${imported.id} was imported, and has no solver to run`);
  const { jobs: before, machine } = headers[0];
  const jobs = options.jobs ?? (machine.cores === thisMachine().cores ? before : undefined);
  const work = async (workspace: Workspace): Promise<Run[]> => {
    const added = options.seeds === undefined ? [] : await workspace.seeds(options.seeds);
    const amend = (header: RunHeader): RunHeader => extend(workspace, header, added);
    if (study?.kind === "sweep") {
      return (
        await (await import("../tuning/sweep.ts")).continueSweep(workspace, study, options, amend)
      ).runs;
    }
    if (study?.kind === "tune") {
      if (added.length > 0)
        throw new UsageError("a tuning chooses its own seeds; resume it without --seeds");
      return (await (await import("../tuning/tune.ts")).continueTuning(workspace, study, options))
        .runs;
    }
    const ids = headers.map(({ id }) => id);
    const executor = await workspace.executor();
    if (added.length === 0 && isDuel(headers)) return driveDuel(store, executor, ids, options);
    return drive(store, executor, ids, options, amend);
  };
  return inWorkspace({ ...options, jobs }, work, noConfig());
}
