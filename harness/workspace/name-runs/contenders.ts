/** The runs that `best` is chosen from. */

import type { RunDigest, RunHistory } from "../../model/digest.ts";
import type { Scale } from "../../model/scale.ts";
import type { TuneStudy } from "../../model/study.ts";
import { groupBy } from "../../statistics/scores.ts";
import type { Store } from "../../store/store.ts";
import { readStudy } from "../../store/studies.ts";
import { confirm, confirmingIndexes } from "../../tuning/confirmation.ts";

/** The runs that confirmed a tuning's winner, the defaults' first. Empty if it is not confirmed. */
function confirmedRuns(store: Store, study: TuneStudy, runs: readonly RunDigest[]): RunDigest[] {
  const pair = confirmingIndexes(study).flatMap(
    (index) => runs.find(({ header }) => header.index === index) ?? [],
  );
  if (pair.length < 2) return [];
  const [defaults, winner] = pair.map(({ header }) => store.readById(header.id));
  return confirm(study, defaults, winner).confirmed ? pair : [];
}

/**
 * The single runs of one problem, and each tuning's confirmed winner with its defaults. The winner's
 * runs in the search are left out, because it was picked for its luck on those. If that leaves
 * nothing, the cells of sweeps and the defaults of tunings compete.
 */
export function contendersIn(
  store: Store,
  history: RunHistory,
  scale: Scale | undefined,
): RunHistory {
  const winners = new Map<string, string>();
  const [chosen, spare] = [new Set<RunDigest>(), new Set<RunDigest>()];
  for (const [id, runs] of groupBy(history.runs, ({ header }) => header.study)) {
    const study = id === undefined ? null : readStudy(store, id);
    if (study?.kind !== "tune") {
      for (const run of runs) (id === undefined ? chosen : spare).add(run);
      continue;
    }
    const [defaults = runs[0], winner] = confirmedRuns(
      store,
      { ...study, scale: study.scale ?? scale },
      runs,
    );
    for (const run of runs.filter(({ version }) => version === defaults.version))
      (winner === undefined ? spare : chosen).add(run);
    if (winner === undefined) continue;
    chosen.add(winner);
    winners.set(winner.header.id, defaults.header.id);
  }
  const runs = history.runs.filter((run) => (chosen.size > 0 ? chosen : spare).has(run));
  return { ...history, runs, winners };
}
