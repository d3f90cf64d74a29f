import { UsageError } from "../errors.ts";
import { bestRun } from "../statistics/ranking.ts";
import type { Run, RunHeader } from "./format.ts";
import type { Store } from "./store.ts";

/** The stored runs, oldest first: all, or those of one problem. There is at least one. */
function someHeaders(store: Store, problem: string | undefined): RunHeader[] {
  const headers = headersOf(store, problem);
  if (headers.length > 0) return headers;
  const what = problem === undefined ? "runs" : `runs of ${problem}`;
  throw new UsageError(`there are no ${what} in ${store.folder}; start one with \`seedbed run\``);
}

export function headersOf(store: Store, problem: string | undefined): RunHeader[] {
  return store.headers().filter((run) => problem === undefined || run.problem.name === problem);
}

function byPrefix(store: Store, prefix: string): RunHeader {
  const wanted = prefix.toLowerCase();
  const found = someHeaders(store, undefined).filter(({ id }) => wanted && id.startsWith(wanted));
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    const ids = found.map(({ id }) => id).join(", ");
    throw new UsageError(`"${prefix}" is the start of ${found.length} run ids: ${ids}`);
  }
  throw new UsageError(
    `no run "${prefix}" in ${store.folder}. Give an id from \`seedbed list\`, last, last~1 or best`,
  );
}

/**
 * The run that an id, a unique prefix, `last`, `last~N` or `best` stands for. `problem` narrows the
 * last three to one problem; without it, `best` is of the last run's problem.
 */
export function findRun(store: Store, reference: string, problem?: string): Run {
  const back = /^last(?:~(\d+))?$/i.exec(reference);
  if (back === null && reference.toLowerCase() !== "best") {
    return store.read(byPrefix(store, reference));
  }
  const all = someHeaders(store, problem);
  // The many runs of a sweep or a tuning are reached by their ids, unless there are no others.
  const headers = all.some(({ study }) => study === undefined)
    ? all.filter(({ study }) => study === undefined)
    : all;
  if (back === null) {
    const { name } = headers[headers.length - 1].problem;
    const runs = headers.filter((run) => run.problem.name === name).map((run) => store.read(run));
    const best = bestRun(runs);
    if (best === null) throw new UsageError(`no run of ${name} has a judged case yet`);
    return best;
  }
  const newest = all[all.length - 1];
  if (!headers.includes(newest))
    store.warn(
      `here "${reference}" counts single runs, and passes over the sweep or tuning ${newest.study}.`,
    );
  const header = headers.at(-1 - Number(back[1] ?? 0));
  if (header === undefined) {
    throw new UsageError(
      `${reference} is too far back: the oldest run is last~${headers.length - 1}`,
    );
  }
  return store.read(header);
}

/** The given runs; if none is given, those that the last `run` command made. */
export function findRuns(store: Store, references: readonly string[], problem?: string): Run[] {
  if (references.length > 0) return references.map((name) => findRun(store, name, problem));
  const headers = someHeaders(store, problem);
  const { batch } = headers[headers.length - 1];
  return headers.filter((run) => run.batch === batch).map((run) => store.read(run));
}

export function failedSeeds(store: Store, reference: string, problem?: string): string[] {
  const { cases } = findRun(store, reference, problem);
  return cases.filter(({ verdict }) => verdict !== "OK").map(({ seed }) => seed);
}
