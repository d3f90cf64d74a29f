import type { Objective } from "../../contracts/index.ts";
import type { CaseRecord } from "../model/case.ts";
import { exactScore, judged } from "../model/counted-cases.ts";
import type { CaseCounts, RunDigest } from "../model/digest.ts";
import { countCases } from "../model/digest.ts";
import type { Run } from "../model/run.ts";
import { nearestScale, onScale } from "./scales.ts";
import { order, sharedCases } from "./scores.ts";

export interface Summary extends CaseCounts {
  total: number | null;
  mean: number | null;
  worst: number | null;
}

/** How a run does beside the other runs of a table, on the inputs that all of them have. */
export interface Standing {
  /** The mean score relative to the table's best on each seed; null if that has no meaning. */
  relative: number | null;
  /** Seeds on which this run alone has the best score. */
  wins: number;
}

/**
 * Figures of raw scores, in which NaN is a failure. A failure counts as 0 when maximising. When
 * minimising, or if a score is negative, no number can stand for a failure, and the figures are null.
 */
function rawFigures(
  objective: Objective,
  scores: ArrayLike<number>,
): Omit<Summary, keyof CaseCounts> {
  let [total, lowest, highest] = [0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  let failed = false;
  for (let at = 0; at < scores.length; at++) {
    const score = Number.isNaN(scores[at]) ? 0 : scores[at];
    failed ||= Number.isNaN(scores[at]);
    total += score;
    if (score < lowest) lowest = score;
    if (score > highest) highest = score;
  }
  if (scores.length === 0 || nearestScale("raw", objective, lowest, failed) !== "raw")
    return { total: null, mean: null, worst: null };
  return { total, mean: total / scores.length, worst: objective === "max" ? lowest : highest };
}

const scoresOf = (cases: readonly CaseRecord[]): number[] =>
  cases.filter(({ verdict }) => verdict !== "JE").map(({ score }) => score ?? Number.NaN);

export function meanScore(objective: Objective, cases: readonly CaseRecord[]): number | null {
  return rawFigures(objective, scoresOf(cases)).mean;
}

export function summarise(run: Run): Summary {
  return { ...countCases(run), ...rawFigures(run.header.problem.objective, scoresOf(judged(run))) };
}

export function summariseDigest({ header, counts, scores }: RunDigest): Summary {
  return { ...counts, ...rawFigures(header.problem.objective, scores) };
}

/** For runs of one problem. */
export function standings(runs: readonly Run[]): { shared: number; standings: Standing[] } {
  const rows = sharedCases(runs);
  const totals = runs.map(() => ({ relative: 0, wins: 0 }));
  for (const row of rows) {
    const { objective } = runs[0].header.problem;
    const scores = row.map(exactScore);
    onScale("relative", objective, scores).forEach((value, place) => {
      totals[place].relative += value;
    });
    const top = scores.reduce((a, b) => (order(objective, a, b) >= 0 ? a : b));
    const first = scores.indexOf(top);
    if (top !== null && first === scores.lastIndexOf(top)) totals[first].wins++;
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
