/** Finds the best version of one problem's runs. */

import type { RunDigest, RunHistory } from "../model/digest.ts";
import type { Scale } from "../model/scale.ts";
import { limitKeyOf } from "../model/version.ts";
import type { RunGroup } from "./comparable.ts";
import { comparableGroups, connectedParts, hasEnoughSeeds, mostSeedsOf } from "./comparable.ts";
import { unifyInputs } from "./input-numbers.ts";
import type { RankedVersion } from "./ranking.ts";
import { rankConnected } from "./ranking.ts";
import { groupBy } from "./scores.ts";

export interface BestRanking {
  /** The best comes first. It is empty if no case is judged. */
  ranked: RankedVersion[];
  /** If no scale is set, and the raw scale has another best than the relative one: that version. */
  rawBest?: RankedVersion;
  /** The groups of runs that cannot be compared with these. */
  apart: RunGroup[];
}

/** Today's config decides, or else the newest run's. */
export function contestLimitOf({ runs, today }: RunHistory): number | undefined {
  const newest = runs.at(-1)?.header;
  const configured = today?.name === newest?.problem.name ? today?.timeLimitMs : undefined;
  return configured ?? newest?.contestTimeMs;
}

function staysWithin({ header, counts }: RunDigest, limit = Number.POSITIVE_INFINITY): boolean {
  return header.limits.timeMs <= limit || (counts.maxTimeMs ?? 0) <= limit;
}

/** The runs at the contest's own limit, if one of them has enough seeds; or else those that stayed within it. */
function decidingRuns(history: RunHistory, runs: RunDigest[]): RunDigest[] {
  const limit = contestLimitOf(history);
  const own = runs.filter(
    ({ header: { limits } }) => limits.timeMs === limit && limits.steps === null,
  );
  if (own.length > 0 && hasEnoughSeeds(mostSeedsOf(own), mostSeedsOf(runs))) return own;
  const within = runs.filter((run) => staysWithin(run, limit));
  return within.length > 0 ? within : runs;
}

/** The runs with today's judge and inputs, oldest first, and the groups of the others. */
function presentRuns(history: RunHistory): { runs: RunDigest[]; apart: RunGroup[] } {
  const groups = groupBy(comparableGroups(history), ({ apart }) => (apart ?? "seeds") === "seeds");
  const present = new Set(groups.get(true)?.flatMap(({ runs }) => runs));
  return { runs: history.runs.filter((run) => present.has(run)), apart: groups.get(false) ?? [] };
}

/** `rank` may give a ranking that is known already. */
export function rankForBest(
  history: RunHistory,
  scale: Scale | undefined,
  rank: typeof rankConnected = rankConnected,
): BestRanking {
  const { runs, apart: old } = presentRuns(history);
  const [present, ...others] = comparableGroups({ ...history, runs: decidingRuns(history, runs) });
  const apart = [...others, ...old];
  if (present === undefined) return { ranked: [], apart };
  const part = { ...history, runs: present.runs };
  const { same } = unifyInputs(part);
  const ranked = rank(part, same, scale);
  if (scale !== undefined || ranked[0]?.scale !== "relative") return { ranked, apart };
  const onRaw = rankConnected(part, same, "raw");
  const agrees = onRaw.some(
    (each) => each.rank === 1 && each.runs[0].version === ranked[0].runs[0].version,
  );
  return { ranked, apart, rawBest: agrees ? undefined : onRaw[0] };
}

/** A version that has too few results at the limit of the best, and is ahead of the best at another. */
export interface Challenge {
  runs: RunDigest[];
  /** The best version's runs that it is ahead of. */
  against: RunDigest[];
}

/** If the best has no run at some limit, its own runs stand in, against versions that stayed within the contest's. */
export function challengesTo(
  { ranked }: BestRanking,
  history: RunHistory,
  scale: Scale | undefined,
): Challenge[] {
  const [best] = ranked[0].runs;
  const limitOf = ({ header }: RunDigest): string => limitKeyOf(header);
  const settled = new Set(
    ranked
      .filter(({ small, runs }) => !small && limitOf(runs[0]) === limitOf(best))
      .map(({ runs }) => runs[0].version),
  );
  const isBest = ({ version }: RunDigest): boolean => version === best.version;
  const limit = contestLimitOf(history);
  const { runs: present } = presentRuns(history);
  const elsewhere = present.filter((run) => limitOf(run) !== limitOf(best));
  const { same } = unifyInputs(history);
  const ahead = [...groupBy(elsewhere, limitOf).values()]
    .map((runs) =>
      runs.some(isBest)
        ? runs
        : [...ranked[0].runs, ...runs.filter((run) => staysWithin(run, limit))],
    )
    .flatMap((runs) => connectedParts(runs, same))
    .flatMap((runs) => {
      const versions = rankConnected({ ...history, runs }, same, scale);
      const own = versions.find((each) => isBest(each.runs[0]));
      if (own === undefined) return [];
      return versions
        .filter(({ rank }) => rank < own.rank)
        .map((version) => ({ runs: version.runs, against: own.runs }));
    });
  // A tuning may have no seed in common with the best run, and so be in no ranking with it.
  const winners = present.flatMap((run) => {
    const beaten = history.winners?.get(run.header.id);
    const against =
      beaten === undefined ? [] : present.filter(({ header }) => header.id === beaten);
    return against.some(isBest) ? { runs: [run], against } : [];
  });
  return [...winners, ...ahead].filter(({ runs }) => !settled.has(runs[0].version));
}
