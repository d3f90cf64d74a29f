import type { BriefHeader, RunDigest, RunHistory } from "../model/digest.ts";
import { selectRuns } from "../model/digest.ts";
import type { Scale } from "../model/scale.ts";
import type { Study } from "../model/study.ts";
import { limitKeyOf } from "../model/version.ts";
import { rankForBest } from "./best.ts";
import type { Apart } from "./comparable.ts";
import { comparableGroups, connectedParts } from "./comparable.ts";
import { unifyInputs } from "./input-numbers.ts";
import type { Rank, RankedVersion } from "./ranking.ts";
import { rankConnected } from "./ranking.ts";
import { groupBy } from "./scores.ts";
import type { Summary } from "./summary.ts";

/** The place of a run's version, among those with the same judge, inputs and limit. */
export interface Place extends Rank {
  of: number;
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

/**
 * Ranks the runs of one problem. A run has no place if it is excluded, or has no judged case.
 * `best` is chosen from the `contenders`.
 */
export function listingOf(
  history: RunHistory,
  set: Scale | undefined,
  contenders: RunHistory = history,
): Listing {
  const places = new Map<RunDigest, Place>();
  const rankings: { runs: RunDigest[]; ranked: RankedVersion[] }[] = [];
  for (const { runs: group, apart } of comparableGroups(history)) {
    const { same } = unifyInputs({ ...history, runs: group });
    const byLimit = [...groupBy(group, ({ header }) => limitKeyOf(header)).values()];
    const parts =
      byLimit.length === 1 ? byLimit : byLimit.flatMap((each) => connectedParts(each, same));
    for (const runs of parts) {
      const ranked = rankConnected({ ...history, runs }, same, set);
      for (const { runs: own, ...rank } of ranked)
        for (const run of own)
          places.set(run, { ...rank, of: ranked.length, runs: own.length, apart });
      rankings.push({ runs, ranked });
    }
  }
  const rankOnce: typeof rankConnected = (part, ...rest) =>
    rankings.find(
      ({ runs }) =>
        runs.length === part.runs.length && runs.every((run, at) => run === part.runs[at]),
    )?.ranked ?? rankConnected(part, ...rest);
  const { ranked, rawBest } = rankForBest(contenders, set, rankOnce);
  const best = ranked.at(0)?.runs[0];
  if (best === undefined || rawBest === undefined) return { places, best };
  const undecided = { raw: rawBest.runs[0].header.id, relative: best.header.id };
  return { places, best: undefined, undecided };
}
