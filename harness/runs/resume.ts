import { noConfig } from "../config/load.ts";
import { formatSeeds, parseSeeds } from "../config/seeds.ts";
import { at, UsageError } from "../errors.ts";
import type { Run, RunHeader } from "../store/format.ts";
import { thisMachine } from "../store/provenance.ts";
import { findRuns } from "../store/references.ts";
import { Store } from "../store/store.ts";
import { type DriveOptions, drive } from "./drive.ts";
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
  const headers = findRuns(store, options.runs ?? [], options.problem).map(({ header }) => header);
  const imported = headers.find(({ program }) => program.kind === "imported");
  if (imported !== undefined)
    throw new UsageError(`run ${imported.id} was imported, and has no solver to run`);
  const { jobs: before, machine } = headers[0];
  const jobs = options.jobs ?? (machine.cores === thisMachine().cores ? before : undefined);
  const work = async (workspace: Workspace): Promise<Run[]> => {
    const added = options.seeds === undefined ? [] : await workspace.seeds(options.seeds);
    const ids = headers.map(({ id }) => id);
    return drive(store, workspace.local, ids, options, (header) =>
      extend(workspace, header, added),
    );
  };
  return inWorkspace({ ...options, jobs }, work, noConfig());
}
