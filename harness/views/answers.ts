/** The answers to `show --by`, `--worst`, `--metrics` and `--margin`. */

import type { RunHeader } from "../model/run.ts";
import type { MarginCheck } from "../statistics/conditions.ts";
import type { MetricSummary } from "../statistics/metrics.ts";
import type { RunReview } from "../statistics/review.ts";
import { groupBy } from "../statistics/scores.ts";
import type { GroupSummary, WeakSeed } from "../statistics/weakness.ts";
import { listMetrics } from "./case-details.ts";
import { firstThatFits, namesWithId } from "./conclusion.ts";
import {
  formatFailures,
  formatMs,
  formatNumber,
  formatPercent,
  NONE,
  plural,
  timeLimitOf,
} from "./format.ts";
import { movesIn, movesTable } from "./moves-table.ts";
import { findingLine } from "./search-findings.ts";
import type { Column } from "./table.ts";
import { paragraph, renderTable, renderWideTable } from "./table.ts";

const SEEDS_NAMED = 5;

const figures = (...titles: string[]): Column[] => titles.map((title) => ({ title }));

function groupTable(groups: readonly GroupSummary[]): string {
  const rows = groups.map(({ group, cases, mean, relative, failures, maxTimeMs }) => [
    group,
    String(cases),
    formatNumber(mean),
    formatPercent(relative),
    formatFailures(failures).join(", ") || "0",
    formatMs(maxTimeMs),
  ]);
  const columns: Column[] = [
    { title: "group", kind: "text" },
    ...figures("cases", "mean", "relative", "failed", "time"),
  ];
  return renderTable(columns, rows);
}

/** The first metric's groups are the rows, and the second's are the columns. */
function groupMatrix(groups: readonly GroupSummary[]): string {
  const collator = new Intl.Collator("en", { numeric: true });
  const lowOf = (label: string): number => Number.parseFloat(label.slice(label.indexOf("=") + 1));
  const heads = [...new Set(groups.map(({ labels }) => labels[1]))].sort(
    (a, b) => lowOf(a) - lowOf(b) || collator.compare(a, b),
  );
  const hasRelative = groups.every(({ relative }) => relative !== null);
  const cellOf = (group: GroupSummary | undefined): string =>
    group === undefined
      ? NONE
      : `${hasRelative ? formatPercent(group.relative) : formatNumber(group.mean)} (${group.cases})`;
  const rows = [...groupBy(groups, ({ labels }) => labels[0])].map(([label, row]) => [
    label,
    ...heads.map((head) => cellOf(row.find(({ labels }) => labels[1] === head))),
  ]);
  const corner: Column = { title: `${hasRelative ? "relative" : "mean"} (cases)`, kind: "text" };
  return renderWideTable([corner, ...figures(...heads)], rows);
}

function worstTable(seeds: readonly WeakSeed[]): string {
  if (seeds.length === 0) return "";
  const rows = seeds.map(({ seed, verdict, score, best, bestRun, relative, metrics }) => [
    seed,
    score === null ? verdict : formatNumber(score),
    formatNumber(best),
    formatPercent(relative),
    bestRun ?? NONE,
    listMetrics(metrics).join(" "),
  ]);
  return renderTable(
    [
      ...figures("seed", "score", "best", "relative"),
      { title: "best run", kind: "name" },
      { title: "input", kind: "text" },
    ],
    rows,
  );
}

function metricsTable(summaries: readonly MetricSummary[]): string {
  if (summaries.length === 0) return "";
  const rows = summaries.map(({ name, cases, mean, min, median, max, values = {} }) => [
    name,
    ...[cases, mean, min, median, max].map(formatNumber),
    Object.entries(values)
      .map(([value, count]) => `${value} (${count})`)
      .join(", "),
  ]);
  const columns: Column[] = [
    { title: "metric", kind: "text" },
    ...figures("cases", "mean", "min", "median", "max"),
  ];
  if (summaries.some(({ values }) => values !== undefined))
    columns.push({ title: "most common", kind: "text" });
  return renderTable(
    columns,
    rows.map((row) => row.slice(0, columns.length)),
  );
}

function marginLines(
  header: RunHeader,
  { margin, allowedMs, over, maxTimeMs }: MarginCheck,
): string[] {
  const longest = `its longest case took ${formatMs(maxTimeMs)}`;
  if (timeLimitOf(header) === null) return [`had no time limit; ${longest}`];
  const free = `${formatPercent(margin, 0)} of the time limit free`;
  if (over.length === 0) return [`leaves ${free}: ${longest}`];
  const seeds = `${over.slice(0, SEEDS_NAMED).join(", ")}${over.length > SEEDS_NAMED ? ", …" : ""}`;
  return [
    `does not leave ${free}: ${longest}`,
    `  ${plural(over.length, "case")} took over ${formatMs(allowedMs)}. The slowest seeds: ${seeds}`,
  ];
}

function weakestOf(groups: readonly GroupSummary[]): string {
  const rated = groups.filter(({ relative }) => relative !== null);
  if (rated.length === 0) return `has ${plural(groups.length, "group")} of cases`;
  const { group, relative } = rated.reduce((a, b) =>
    (b.relative ?? 0) < (a.relative ?? 0) ? b : a,
  );
  return relative === 1
    ? "has the best stored scores in every group"
    : `is weakest on ${group}: ${formatPercent(relative)} of the best stored scores`;
}

function worstOf([first]: readonly WeakSeed[]): string {
  if (first === undefined) return "has the best stored score on every seed";
  const { seed, score, verdict, best } = first;
  return `is weakest on seed ${seed}: ${score === null ? verdict : formatNumber(score)}, where the best is ${formatNumber(best)}`;
}

/** One part for each question that was asked about the run. Each starts with its answer. */
export function renderAnswers(
  header: RunHeader,
  { groups, worst, solverMetrics, searchFindings = [], margin }: RunReview,
): string[] {
  const answer = (text: string, ...more: string[]): string =>
    paragraph(firstThatFits(namesWithId(header).map((name) => `${name} ${text}`)), ...more);
  const [marginAnswer, ...slowest] = margin === undefined ? [] : marginLines(header, margin);
  const moves = movesIn(solverMetrics ?? []);
  const otherMetrics = solverMetrics?.filter(
    ({ name }) => !moves.some(({ metrics }) => metrics.includes(name)),
  );
  const metricsAnswer = solverMetrics?.length
    ? `reported ${plural(solverMetrics.length, "metric")}`
    : "reported no metric. To report one, print [DATA] name = value on stderr";
  return [
    margin && answer(marginAnswer, ...slowest),
    groups && answer(weakestOf(groups)),
    groups && (groups[0]?.labels.length === 2 ? groupMatrix(groups) : groupTable(groups)),
    worst && answer(worstOf(worst)),
    worst && worstTable(worst),
    searchFindings.length > 0
      ? answer(
          "has a search that needs work:",
          ...searchFindings.map((each) => `  ${findingLine(each)}`),
        )
      : solverMetrics && answer(metricsAnswer),
    otherMetrics && metricsTable(otherMetrics),
    moves.length > 0 && movesTable(moves),
  ].filter((part): part is string => Boolean(part));
}
