/** Finds the stored runs that have the version of a prepared solver. */

import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Limits } from "../../model/limits.ts";
import { openedBy } from "../../model/opened-files.ts";
import type { Run, RunHeader } from "../../model/run.ts";
import { codeKeyOf, limitKeyOf } from "../../model/version.ts";
import { groupBy } from "../../statistics/scores.ts";
import type { Store } from "../../store/store.ts";
import { hashIfThere } from "../../system/files/hash.ts";
import type { PreparedSolver } from "../prepare-solver/prepared-solver.ts";

/** Whether the files that a run's cases opened are those of the solver: of its own run, or else today's. */
function hasSameData(header: RunHeader, { from }: PreparedSolver, store: Store): boolean {
  const { program } = header;
  const root = store.findFolder(("root" in program && program.root) || ".");
  return Object.entries(openedBy(header).solver ?? {}).every(([name, hash]) =>
    from === undefined
      ? hashIfThere(resolve(root, name)) === hash
      : (openedBy(from).solver?.[name] ?? hash) === hash,
  );
}

/** The runs with the solver's code, data and parameters, whatever they called it. The oldest comes first. */
export function runsOfVersion(store: Store, solver: PreparedSolver): RunHeader[] {
  const alike = store
    .history()
    .runs.filter(
      ({ header, counts }) =>
        counts.finished > 0 && isDeepStrictEqual(header.params, solver.params),
    );
  const key = codeKeyOf(solver);
  const same = [...groupBy(alike, ({ version }) => version).values()].flatMap((own) => {
    const header = store.header(own[0].header.id);
    return codeKeyOf(header) === key && hasSameData(header, solver, store) ? own : [];
  });
  const isSame = new Set(same);
  return alike.filter((each) => isSame.has(each)).map(({ header }) => store.header(header.id));
}

/** Of two solvers, the stored run that one stands for, if the other is built from the folder and is that same version. */
export function uneditedSince(
  store: Store,
  solvers: readonly PreparedSolver[],
): RunHeader | undefined {
  const [present, old] = [true, false].map((isPresent) =>
    solvers.find(({ from }) => (from === undefined) === isPresent),
  );
  if (!present || !old || !isDeepStrictEqual(present.params, old.params)) return undefined;
  return runsOfVersion(store, present).find(({ id }) => id === old.from?.id);
}

/** The run that was named; or else the newest, of those at these limits if there are any. */
export function runFor(
  store: Store,
  { from, params, name }: PreparedSolver,
  runs: readonly RunHeader[],
  limits: Limits,
): Run | null {
  if (from !== undefined && isDeepStrictEqual(from.params, params)) return store.read(from);
  const own = runs.filter(({ solver }) => solver === name);
  const header = own.findLast((each) => limitKeyOf(each) === limitKeyOf({ limits })) ?? own.at(-1);
  return header === undefined ? null : store.read(header);
}
