import { join } from "node:path";
import { bestRun } from "../statistics/ranking.ts";
import { groupBy } from "../statistics/scores.ts";
import type { RunHeader } from "../store/format.ts";
import { DATA_FILE, type Journal } from "../store/journal.ts";
import { writersOf } from "../store/lock.ts";
import { wholeFile } from "../store/payload.ts";
import { findRuns, headersOf } from "../store/references.ts";
import type { Store } from "../store/store.ts";

const DEFAULT_KEEP = 10;

export interface PruneOptions {
  /** The runs to prune. By default all but each problem's newest `keep` and its best. */
  runs?: readonly string[];
  keep?: number;
  problem?: string;
  dryRun?: boolean;
}

function locked<Result>(store: Store, id: string, work: (journal: Journal) => Result): Result {
  const journal = store.journal(id);
  try {
    return work(journal);
  } finally {
    journal.close();
  }
}

function oldRuns(store: Store, { keep = DEFAULT_KEEP, problem }: PruneOptions): RunHeader[] {
  return [...groupBy(headersOf(store, problem), (header) => header.problem.name).values()].flatMap(
    (headers) => {
      const own = headers.filter(({ study }) => study === undefined);
      const best = keep === 0 ? null : bestRun(own.map((header) => store.read(header)));
      const kept = new Set([best?.header, ...own.slice(Math.max(0, own.length - keep))]);
      return headers.filter(
        (header) => !kept.has(header) && writersOf(store.runFolder(header.id)).length === 0,
      );
    },
  );
}

/** Deletes the outputs and logs of old runs. Their scores, sources and programs stay. */
export function prune(store: Store, options: PruneOptions = {}): { id: string; bytes: number }[] {
  const { runs = [], problem, dryRun } = options;
  const headers =
    runs.length > 0
      ? findRuns(store, runs, problem).map(({ header }) => header)
      : oldRuns(store, options);
  const sized = headers.map(({ id }) => ({
    id,
    bytes: wholeFile(join(store.runFolder(id), DATA_FILE)).length,
  }));
  const pruned = sized.filter(({ bytes }) => bytes > 0);
  if (!dryRun) for (const { id } of pruned) locked(store, id, (journal) => journal.dropData());
  return pruned;
}

/** Takes a run out of the bests, or puts it back. Nothing of it is deleted. */
export function exclude(store: Store, id: string, excluded = true): void {
  locked(store, id, () => store.save({ ...store.header(id), excluded }));
}
