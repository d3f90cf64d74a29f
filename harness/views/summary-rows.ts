import type { CaseCounts } from "../model/digest.ts";
import type { Run } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import type { Scoring } from "../statistics/scoring.ts";
import { meansOnScale } from "../statistics/scoring.ts";
import { standings, summarise } from "../statistics/summary.ts";
import { formatFailures, formatMb, formatMs, formatNumber, formatPercent, NONE } from "./format.ts";

export function formatCaseCount({ finished, planned }: CaseCounts): string {
  return finished === planned ? `${finished}` : `${finished}/${planned}`;
}

/** Which column decides. */
function scaleNote(used: Scale): string | false {
  const notes = {
    raw: 'The scale is raw, so go by "total".',
    relative: 'Go by "relative": the mean share of the best stored score on each seed.',
    rank: 'Go by "rank score": how often a run beats the others in this table.',
  };
  return used !== "log" && notes[used];
}

/** The main table, for the terminal and the page alike, with the notes that belong under it. Some of those are mere `explanations`. */
export function summaryRows(
  runs: readonly Run[],
  { scale, bests }: Scoring = {},
): { head: string[]; rows: string[][]; notes: string[]; explanations: string[] } {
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
  const isUneven = runs.length > 1 && runs.some(({ cases }) => cases.length !== shared);
  const explanations = [
    runs.length > 1 &&
      onOwnScale !== undefined &&
      !(isUneven && onOwnScale.scale === "raw") &&
      scaleNote(onOwnScale.scale),
    summaries.some(
      ({ mean, finished, failures }) => mean === null && finished > (failures.JE ?? 0),
    ) && "The mean is not shown for a run with a failed case.",
  ].filter((note) => note !== false);
  const uneven = `The totals and means are on different seeds. Only "${head[6]}" and "wins" use the ${shared} shared ones.`;
  return { head, rows, notes: [...(isUneven ? [uneven] : []), ...explanations], explanations };
}
