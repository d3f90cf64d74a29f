/** Finds the runs that a user means by an id, the start of one, `last`, `last~N` or `best`. */

import { UsageError } from "../../model/errors.ts";
import type { Run } from "../../model/run.ts";
import { singleRuns } from "../../statistics/listing.ts";
import type { Store } from "../../store/store.ts";
import { bestIn, isBest } from "./find-best.ts";
import type { RunScope } from "./scope.ts";
import { noRuns, someRuns } from "./scope.ts";

function idByPrefix(store: Store, prefix: string): string {
  const wanted = prefix.toLowerCase();
  const ids = store.runIds();
  if (ids.length === 0) throw noRuns(store);
  const found = ids.includes(wanted)
    ? [wanted]
    : ids.filter((id) => wanted && id.startsWith(wanted));
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    throw new UsageError(
      `"${prefix}" is the start of ${found.length} run ids: ${found.slice(0, 10).join(", ")}`,
    );
  }
  throw new UsageError(
    `no run "${prefix}" in ${store.folder}. Give an id from \`seedbed list\`, last, last~1 or best`,
  );
}

function lastId(store: Store, scope: RunScope, reference: string, back: number): string {
  const all = someRuns(store, scope);
  const { runs } = singleRuns(all);
  const newest = all.runs[all.runs.length - 1];
  if (newest !== runs.at(-1)) {
    store.warn(
      `here "last" counts single runs, and skips the sweep or tuning ${newest.header.study}.`,
    );
  }
  if (back >= runs.length)
    throw new UsageError(`${reference} is too far back: the oldest run is last~${runs.length - 1}`);
  return runs[runs.length - 1 - back].header.id;
}

export function findRun(store: Store, reference: string, scope: RunScope = {}): Run {
  const back = /^last(?:~(\d+))?$/i.exec(reference);
  if (back !== null) return store.readById(lastId(store, scope, reference, Number(back[1] ?? 0)));
  if (isBest(reference)) return store.readById(bestIn(store, scope).ranked[0].runs[0].header.id);
  return store.readById(idByPrefix(store, reference));
}

/** The given runs. If none is given, the runs of the last command. */
export function findRuns(
  store: Store,
  references: readonly string[] = [],
  scope: RunScope = {},
): Run[] {
  if (references.length > 0) return references.map((reference) => findRun(store, reference, scope));
  const headers = someRuns(store, scope).runs.map(({ header }) => header);
  const { batch } = headers[headers.length - 1];
  return headers.filter((header) => header.batch === batch).map(({ id }) => store.readById(id));
}
