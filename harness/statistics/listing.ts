import type { BriefHeader, RunDigest, RunHistory } from "../model/digest.ts";
import { selectRuns } from "../model/digest.ts";
import type { Scale } from "../model/scale.ts";
import type { Study } from "../model/study.ts";
import { limitKeyOf } from "../model/version.ts";
import { rankForBest } from "./best.ts";
import type { Apart } from "./comparable.ts";
import { comparableGroups, connectedParts } from "./comparable.ts";
import { gainShare } from "./gain.ts";
import { unifyInputs } from "./input-numbers.ts";
import type { Rank, RankedVersion } from "./ranking.ts";
import { rankConnected } from "./ranking.ts";
import { groupBy } from "./scores.ts";
import type { Summary } from "./summary.ts";

/** The place of a run's version, among those with the same judge, inputs and limit. */
export interface Place extends Rank {
  of: number;
  /** Its estimate against that of rank 1, as a share; negative if it is worse. Null if their scales differ, or if that estimate is 0. */
  gain: number | null;
  /** How many runs are pooled in that version. */
  runs: number;
  /** Why it cannot be compared with the present runs of its problem; null if it is one of them. */
  apart: Apart | null;
}

export interface ListedRun {
  header: BriefHeader;
  summary: Summary;
  place: Place | null;
  /** Whether `best` stands for this run, among the runs of its problem. */
  best: boolean;
}

export interface ListedStudy {
  study: Study;
  /** How many runs it has. */
  runs: number;
}

/** What `list` shows. Both lists have the oldest first. */
export interface RunList {
  runs: ListedRun[];
  studies: ListedStudy[];
  /** By problem: the scale that was asked for, if one was. */
  scales: Record<string, Scale | undefined>;
  /** By problem: set if no run is the best, because no scale is set. */
  undecided: Record<string, TwoBests | undefined>;
}

/** The ids of the best runs on two scales that disagree. */
export interface TwoBests {
  raw: string;
  relative: string;
}

export interface Listing {
  places: Map<RunDigest, Place>;
  /** The run that `best` stands for. */
  best: RunDigest | undefined;
  undecided?: TwoBests;
}

/** The runs of a sweep or a tuning are reached by their ids, unless there are no other runs. */
export function singleRuns(history: RunHistory): RunHistory {
  const single = selectRuns(history, ({ study }) => study === undefined);
  return single.runs.length > 0 ? single : history;
}

interface Ranking {
  runs: RunDigest[];
  ranked: RankedVersion[];
  apart: Apart | null;
}

function placesIn(
  { ranked: all, apart }: Ranking,
  listed: (run: RunDigest) => boolean,
): [RunDigest, Place][] {
  const ranked = all.filter(({ runs }) => runs.some(listed));
  const [first] = ranked;
  let rank = 1;
  return ranked.flatMap(({ runs, ...own }, at) => {
    if (own.rank !== ranked[at - 1]?.rank) rank = at + 1;
    const { estimate, scale } = own;
    const size = scale === "raw" ? Math.abs(first.estimate) : 1;
    const share = gainShare(
      estimate - first.estimate,
      size,
      scale,
      runs[0].header.problem.objective,
    );
    const gain = scale === first.scale && Number.isFinite(share) ? share : null;
    const place = { ...own, rank, of: ranked.length, gain, runs: runs.length, apart };
    return runs.map((run): [RunDigest, Place] => [run, place]);
  });
}

/**
 * Ranks the runs of one problem. A run has no place if it is excluded, or has no judged case.
 * `best` is chosen from the `contenders`. Only it and the runs that are `listed` take up a rank.
 */
export function listingOf(
  history: RunHistory,
  set: Scale | undefined,
  contenders: RunHistory = history,
  listed: (run: RunDigest) => boolean = () => true,
): Listing {
  const rankings: Ranking[] = [];
  for (const { runs: group, apart } of comparableGroups(history)) {
    const { same } = unifyInputs({ ...history, runs: group });
    const byLimit = [...groupBy(group, ({ header }) => limitKeyOf(header)).values()];
    const parts =
      byLimit.length === 1 ? byLimit : byLimit.flatMap((each) => connectedParts(each, same));
    for (const runs of parts)
      rankings.push({ runs, apart, ranked: rankConnected({ ...history, runs }, same, set) });
  }
  const rankOnce: typeof rankConnected = (part, ...rest) =>
    rankings.find(
      ({ runs }) =>
        runs.length === part.runs.length && runs.every((run, at) => run === part.runs[at]),
    )?.ranked ?? rankConnected(part, ...rest);
  const { ranked, rawBest } = rankForBest(contenders, set, rankOnce);
  const best = ranked.at(0)?.runs[0];
  const places = new Map(
    rankings.flatMap((ranking) =>
      placesIn(ranking, (run) => listed(run) || (run === best && rawBest === undefined)),
    ),
  );
  if (best === undefined || rawBest === undefined) return { places, best };
  const undecided = { raw: rawBest.runs[0].header.id, relative: best.header.id };
  return { places, best: undefined, undecided };
}
