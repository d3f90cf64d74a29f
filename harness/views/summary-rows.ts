import type { CaseCounts } from "../model/digest.ts";
import type { Run } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import type { Scoring } from "../statistics/scoring.ts";
import { meansOnScale } from "../statistics/scoring.ts";
import { standings, summarise } from "../statistics/summary.ts";
import {
  formatFailures,
  formatMb,
  formatMs,
  formatNumber,
  formatPercent,
  NONE,
  plural,
} from "./format.ts";

export function formatCaseCount({ finished, planned }: CaseCounts): string {
  return finished === planned ? `${finished}` : `${finished}/${planned}`;
}

/** Which column decides. Nothing is said while no scale is set. */
function scaleNote(wanted: Scale, used: Scale, runs: number, isEven: boolean): string | false {
  if (runs === 1 || used === "log") return false;
  if (used === "raw" && !isEven)
    return 'The scale is raw, but the runs were not judged on the same inputs, so "total" and "mean" cannot be compared. Go by `seedbed compare`.';
  const column = { raw: "total", relative: "relative", rank: "rank score" }[used];
  const meaning = {
    raw: "",
    relative: ": the mean share of the best stored score on each seed. Higher is better",
    rank: ": how often a run beats the others in this table. Higher is better",
  }[used];
  const reason =
    used === wanted ? `The scale is ${used}` : `The ${wanted} scale has no value for some cases`;
  return `${reason}, so go by "${column}"${meaning}.`;
}

/** The main table, for the terminal and the page alike, with the notes that belong under it. */
export function summaryRows(
  runs: readonly Run[],
  { scale, bests }: Scoring = {},
): { head: string[]; rows: string[][]; notes: string[] } {
  const { shared, standings: places } = standings(runs);
  const summaries = runs.map(summarise);
  const onOwnScale = scale && meansOnScale(runs, scale, bests);
  const byRank = onOwnScale?.scale === "rank" && runs.length > 1;
  const shares =
    byRank || onOwnScale?.scale === "relative" ? onOwnScale : meansOnScale(runs, "relative", bests);
  const hasShares = byRank || shares.scale === "relative";
  const head = [
    "run",
    "solver",
    "cases",
    "total",
    "mean",
    "worst",
    byRank ? "rank score" : "relative",
    "wins",
    "failed",
    "time",
    "memory",
  ];
  const rows = summaries.map((summary, at) => [
    runs[at].header.id,
    runs[at].header.label,
    formatCaseCount(summary),
    ...[summary.total, summary.mean, summary.worst].map(formatNumber),
    formatPercent(hasShares ? shares.means[at] : null),
    runs.length === 1 ? NONE : String(places[at].wins),
    formatFailures(summary.failures).join("\n") || "0",
    formatMs(summary.maxTimeMs),
    formatMb(summary.maxMemoryMb),
  ]);
  const isEven = runs.every(({ cases }) => cases.length === shared);
  const notes = [
    scale !== undefined &&
      onOwnScale !== undefined &&
      scaleNote(scale, onOwnScale.scale, runs.length, isEven),
    runs.length > 1 &&
      !isEven &&
      `"${head[6]}" and "wins" are on the ${plural(shared, "seed")} on which every run was judged. The other figures are on each run's own seeds.`,
    summaries.some(
      ({ mean, finished, failures }) => mean === null && finished > (failures.JE ?? 0),
    ) &&
      "The mean of a run with a failed case is not shown, because no score can stand for a failure here.",
  ];
  return { head, rows, notes: notes.filter((note) => note !== false) };
}
