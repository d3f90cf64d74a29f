import { standings, summarise } from "../statistics/summary.ts";
import type { Run } from "../store/format.ts";
import {
  formatFailures,
  formatMb,
  formatMs,
  formatNumber,
  formatPercent,
  NONE,
  plural,
} from "./format.ts";

export const SUMMARY_HEAD = [
  "run",
  "solver",
  "cases",
  "total",
  "mean",
  "worst",
  "relative",
  "wins",
  "failed",
  "time",
  "memory",
];

export function countCases({ cases, pending }: Run): string {
  return pending.length === 0
    ? `${cases.length}`
    : `${cases.length}/${cases.length + pending.length}`;
}

/** The main table's cells, for the terminal and the page alike, and what must be said of them. */
export function summaryRows(runs: readonly Run[]): { rows: string[][]; notes: string[] } {
  const { shared, standings: places } = standings(runs);
  const summaries = runs.map(summarise);
  const rows = summaries.map((summary, at) => [
    runs[at].header.id,
    runs[at].header.label,
    countCases(runs[at]),
    ...[summary.total, summary.mean, summary.worst].map(formatNumber),
    formatPercent(places[at].relative),
    runs.length === 1 ? NONE : String(places[at].wins),
    formatFailures(summary.failures).join("\n") || "0",
    formatMs(summary.maxTimeMs),
    formatMb(summary.maxMemoryMb),
  ]);
  const notes = [
    runs.length > 1 &&
      runs.some(({ cases }) => cases.length !== shared) &&
      `Relative scores and wins are on the ${plural(shared, "seed")} that every run has; the other figures are on each run's own.`,
    summaries.some(
      ({ mean, finished, failures }) => mean === null && finished > (failures.JE ?? 0),
    ) && "No score is bad enough to stand for a failure here, so a run with one has no mean.",
  ];
  return { rows, notes: notes.filter((note) => note !== false) };
}
