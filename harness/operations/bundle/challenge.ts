/** Keeps `bundle best` from writing a version that another has beaten, at a limit that is not the contest's. */

import { join as quote } from "shlex";
import { NO_TIME_LIMIT_MS } from "../../model/defaults.ts";
import type { RunDigest } from "../../model/digest.ts";
import { UsageError } from "../../model/errors.ts";
import { formatLimit } from "../../model/units.ts";
import type { Challenge } from "../../statistics/best.ts";
import { challengesTo, contestLimitOf } from "../../statistics/best.ts";
import { compareRuns } from "../../statistics/compare.ts";
import type { Store } from "../../store/store.ts";
import { describeLimit } from "../../views/format.ts";
import { bestIn } from "../../workspace/name-runs/find-best.ts";
import type { RunScope } from "../../workspace/name-runs/scope.ts";

const MAX_SEEDS_TEXT = 40;

function nameOf({ header: { id, label, note } }: RunDigest): string {
  return `run ${id} (${label}${note === null ? "" : `, "${note}"`})`;
}

export function checkUnbeaten(store: Store, scope: RunScope): void {
  const ranking = bestIn(store, scope);
  const { history, scale } = ranking;
  const isClear = ({ runs: own, against }: Challenge): boolean =>
    own.some(
      ({ header }) =>
        history.winners?.has(header.id) ||
        against.some((other) => {
          const runs = [other.header.id, header.id].map((id) => store.readById(id));
          return (
            compareRuns(runs, { scale: scale && ranking.ranked[0].scale })[0].conclusion ===
            "better"
          );
        }),
    );
  const [rival] = challengesTo(ranking, history, scale).find(isClear)?.runs ?? [];
  if (rival === undefined) return;
  const [best] = ranking.ranked[0].runs;
  const { id, seeds, limits } = best.header;
  const limit = contestLimitOf(history) ?? limits.timeMs;
  const command = [
    ...["seedbed", "run", id, rival.header.id],
    ...(limit < NO_TIME_LIMIT_MS ? ["--time-limit", formatLimit(limit)] : []),
    ...(seeds.length <= MAX_SEEDS_TEXT ? ["--seeds", seeds] : []),
  ];
  throw new UsageError(
    `the best version is not known. At ${describeLimit(rival.header)}, ${nameOf(rival)} beats ${nameOf(best)}, ` +
      "but the two were not compared at the contest's limit. Bundle one of them by its id, or decide it with:\n" +
      `  ${quote(command)}`,
  );
}
