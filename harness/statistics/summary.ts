import type { Objective } from "../../contracts/index.ts";
import type { CaseRecord, Run, Verdict } from "../store/format.ts";
import {
  better,
  judged,
  largest,
  order,
  relativeScore,
  type Score,
  sharedCases,
  sum,
} from "./scores.ts";

export interface Summary {
  /** Finished cases, and those that the run is meant to have. */
  finished: number;
  planned: number;
  total: number | null;
  mean: number | null;
  worst: number | null;
  failures: Partial<Record<Verdict, number>>;
  maxTimeMs: number | null;
  maxMemoryMb: number | null;
}

/** How a run does beside the others of a table, on the inputs that all of them share. */
export interface Standing {
  /** The mean score relative to the best on each seed; null where that has no meaning. */
  relative: number | null;
  /** Seeds on which this run alone has the best score. */
  wins: number;
}

/**
 * Raw scores, with 0 for a failure when maximising. When minimising, or among negative scores, no
 * number is bad enough for a failure; so if there is one, there are no raw figures: null.
 */
function rawScores(objective: Objective, cases: readonly CaseRecord[]): number[] | null {
  const scores = judged(cases).map(({ score }) => score);
  const zeroIsWorst = objective === "max" && scores.every((score) => (score ?? 0) >= 0);
  if (scores.length === 0 || (!zeroIsWorst && scores.includes(null))) return null;
  return scores.map((score) => score ?? 0);
}

export function meanScore(objective: Objective, cases: readonly CaseRecord[]): number | null {
  const scores = rawScores(objective, cases);
  return scores === null ? null : sum(scores) / scores.length;
}

export function summarise({ header, cases, pending }: Run): Summary {
  const { objective } = header.problem;
  const scores = rawScores(objective, cases);
  const failures: Summary["failures"] = {};
  for (const { verdict } of cases) {
    if (verdict !== "OK") failures[verdict] = (failures[verdict] ?? 0) + 1;
  }
  return {
    finished: cases.length,
    planned: cases.length + pending.length,
    total: scores === null ? null : sum(scores),
    mean: scores === null ? null : sum(scores) / scores.length,
    worst: scores?.reduce((a, b) => (order(objective, a, b) < 0 ? a : b)) ?? null,
    failures,
    maxTimeMs: largest(cases.map(({ timeMs }) => timeMs)),
    maxMemoryMb: largest(cases.map(({ memoryMb }) => memoryMb)),
  };
}

/** For runs of one problem. */
export function standings(runs: readonly Run[]): { shared: number; standings: Standing[] } {
  const rows = sharedCases(runs);
  const totals = runs.map(() => ({ relative: 0, wins: 0 }));
  for (const row of rows) {
    const { objective } = runs[0].header.problem;
    const scores = row.map(({ score }) => score);
    const best = scores.reduce<Score>((a, b) => better(objective, a, b), null);
    scores.forEach((score, place) => {
      totals[place].relative += relativeScore(objective, score, best);
    });
    const first = scores.indexOf(best);
    if (best !== null && first === scores.lastIndexOf(best)) totals[first].wins++;
  }
  const meaningful = totals.every(({ relative }) => Number.isFinite(relative / rows.length));
  return {
    shared: rows.length,
    standings: totals.map(({ relative, wins }) => ({
      relative: meaningful ? relative / rows.length : null,
      wins,
    })),
  };
}
