import type { Run } from "../model/run.ts";
import type { Comparison } from "../statistics/compare.ts";
import type { Scoring } from "../statistics/scoring.ts";
import { comparisonRows, comparisonTitle } from "./comparison.ts";
import { conclusionLines, describeGain, namesOf } from "./conclusion.ts";
import { formatNumber, plural } from "./format.ts";
import { renderMainTable } from "./runs-table.ts";
import { type Column, joinParts, paragraph, renderTable } from "./table.ts";

function groupTable(runs: readonly Run[], { run, groups }: Comparison): string {
  if (groups === undefined) return "";
  const rows = groups.map((group) => [
    group.group,
    group.conclusion,
    describeGain(group),
    ...[group.wins, group.losses, group.ties].map(String),
  ]);
  const columns: Column[] = [
    { title: namesOf(runs, run)[0], kind: "text" },
    { title: "is", kind: "name" },
    ...["gain", "won", "lost", "tied"].map((title) => ({ title })),
  ];
  return renderTable(columns, rows);
}

function statisticsTable(runs: readonly Run[], comparisons: readonly Comparison[]): string {
  const [head, ...rows] = comparisonRows(runs, comparisons);
  const columns = head.map(
    (title, at): Column => ({
      title,
      kind: at === 0 ? "text" : at === head.length - 1 ? "name" : undefined,
    }),
  );
  const losses = comparisons.flatMap(({ run, worst }) => {
    const lost = worst.map(
      ({ seed, baseline, score }) =>
        `${seed} (${formatNumber(baseline)} → ${score === null ? "failed" : formatNumber(score)})`,
    );
    return lost.length > 0 ? `${namesOf(runs, run)[0]} lost most on seeds ${lost.join(", ")}` : [];
  });
  return (
    paragraph(comparisonTitle(runs, comparisons)) +
    renderTable(columns, rows) +
    paragraph(...losses)
  );
}

/** What `compare` prints: an answer for each run after the first, then the tables. */
export function renderComparisons(
  { runs, comparisons, scoring }: { runs: Run[]; comparisons: Comparison[]; scoring: Scoring },
  where: string | undefined,
  verbose = false,
): string {
  const answers = comparisons.flatMap((each) => conclusionLines(runs, each, verbose));
  const dropped = Math.max(...comparisons.map((each) => each.dropped));
  const notes = [
    where !== undefined && `That is for the seeds where ${where}. This table has all seeds.`,
    dropped > 0 && `Left out: ${plural(dropped, "seed")} (unfinished, JE, or another input).`,
  ];
  return joinParts([
    paragraph(...new Set(answers)),
    ...comparisons.map((each) => groupTable(runs, each)),
    verbose && statisticsTable(runs, comparisons),
    paragraph(...notes.filter((note) => note !== false)) + renderMainTable(runs, scoring, verbose),
  ]);
}
