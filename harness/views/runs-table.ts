import { NO_MEMORY_LIMIT_MB } from "../config/defaults.ts";
import type { Change } from "../statistics/change.ts";
import { groupBy } from "../statistics/scores.ts";
import { meanScore, standings, summarise } from "../statistics/summary.ts";
import type { Run, RunHeader } from "../store/format.ts";
import {
  describeLimit,
  formatFailures,
  formatMb,
  formatMs,
  formatNumber,
  formatPercent,
  NONE,
  plain,
  plural,
  signed,
} from "./format.ts";
import { repeatCommand } from "./repeat.ts";
import { type Column, paragraph, renderTable, renderWideTable } from "./table.ts";

const MAX_GROUPS = 12;
const MAX_FAILURES = 5;
const MAX_MESSAGE = 300;
const MAX_SEEDS_TEXT = 40;

const COLUMNS: Column[] = [
  { title: "run", kind: "name" },
  { title: "solver", kind: "text" },
  ...["cases", "total", "mean", "worst", "relative", "wins", "failed", "time", "memory"].map(
    (title) => ({ title }),
  ),
];

function describeLimits(header: RunHeader): string {
  const { memoryMb } = header.limits;
  return memoryMb < NO_MEMORY_LIMIT_MB
    ? `${describeLimit(header)} and ${formatMb(memoryMb)} a case`
    : describeLimit(header);
}

export function countCases({ cases, pending }: Run): string {
  return pending.length === 0
    ? `${cases.length}`
    : `${cases.length}/${cases.length + pending.length}`;
}

function title(runs: readonly Run[]): string {
  const list = (describe: (header: RunHeader) => string): string =>
    [...new Set(runs.map(({ header }) => describe(header)))].join(" or ");
  const { name, objective } = runs[0].header.problem;
  const seeds = list((run) => run.seeds);
  return [
    `${name} (${objective === "max" ? "higher" : "lower"} is better)`,
    `seeds ${seeds.length > MAX_SEEDS_TEXT ? `${seeds.slice(0, MAX_SEEDS_TEXT)}…` : seeds}`,
    list(describeLimits),
    list((run) => run.note ?? ""),
  ]
    .filter((part) => part !== "")
    .join(" · ");
}

export function renderMainTable(runs: readonly Run[]): string {
  const { shared, standings: places } = standings(runs);
  const summaries = runs.map(summarise);
  const rows = runs.map((run, place) => {
    const summary = summaries[place];
    return [
      run.header.id,
      run.header.label,
      countCases(run),
      formatNumber(summary.total),
      formatNumber(summary.mean),
      formatNumber(summary.worst),
      formatPercent(places[place].relative),
      runs.length === 1 ? NONE : String(places[place].wins),
      formatFailures(summary.failures).join("\n") || "0",
      formatMs(summary.maxTimeMs),
      formatMb(summary.maxMemoryMb),
    ];
  });
  const notes: string[] = [];
  if (runs.length > 1 && runs.some(({ cases }) => cases.length !== shared)) {
    notes.push(
      `Relative scores and wins are on the ${plural(shared, "seed")} that every run has; ` +
        "the other figures are on each run's own.",
    );
  }
  if (
    summaries.some(({ mean, finished, failures }) => mean === null && finished > (failures.JE ?? 0))
  ) {
    notes.push(
      "No score is bad enough to stand for a failure here, so a run with one has no mean.",
    );
  }
  return renderTable(COLUMNS, rows) + paragraph(...notes);
}

/** The mean score for each value of the input's `n`, if it has a few values. */
function breakdown(runs: readonly Run[]): string {
  const groups = runs.map(({ cases }) => groupBy(cases, ({ metrics }) => metrics.n ?? metrics.N));
  const values = [...new Set(groups.flatMap((group) => [...group.keys()]))]
    .filter((value) => typeof value === "number")
    .sort((a, b) => a - b);
  if (values.length === 0 || values.length > MAX_GROUPS) return "";
  const rows = runs.map(({ header }, place) => [
    header.label,
    ...values.map((n) =>
      formatNumber(meanScore(header.problem.objective, groups[place].get(n) ?? [])),
    ),
  ]);
  const columns = values.map((n) => ({ title: `N=${n}` }));
  return renderWideTable([{ title: "mean by N", kind: "text" }, ...columns], rows);
}

function failures({ header, cases }: Run): string {
  const failed = cases.filter(({ verdict }) => verdict !== "OK");
  if (failed.length === 0) return "";
  const lines = failed.slice(0, MAX_FAILURES).map(({ seed, verdict, message }, place) => {
    const all = (message ?? "").split("\n").map((line) => line.trim().slice(0, MAX_MESSAGE));
    // The first failure is given whole; the others are often the same.
    return `  seed ${seed}: ${verdict}: ${(place === 0 ? all : all.slice(0, 2)).join("\n    ")}`;
  });
  if (failed.length > MAX_FAILURES) lines.push(`  and ${failed.length - MAX_FAILURES} more`);
  const { seed } = failed[0];
  const repeat =
    header.program.kind === "imported"
      ? ""
      : `  To repeat it: ${plain(repeatCommand(header, seed))}\n`;
  const head = `${header.label} failed ${plural(failed.length, "case")}:`;
  return `${paragraph(head, ...lines, `  To see the first: seedbed show ${header.id} --seed ${seed}`)}${repeat}`;
}

export function describeChange(header: RunHeader, change: Change): string {
  const { shared, better, worse, meanBefore, meanAfter } = change;
  const edits = change.edits.join("; ") || "same solver and settings";
  const start = `${header.label} against the run before, ${change.run} (${edits}):`;
  if (shared === 0) return paragraph(`${start} no seed in common.`);
  let means = "";
  if (meanBefore !== null && meanAfter !== null) {
    const gain = meanAfter - meanBefore;
    const share = meanBefore === 0 ? "" : `, ${signed(gain / Math.abs(meanBefore), formatPercent)}`;
    means = `mean ${formatNumber(meanBefore)} → ${formatNumber(meanAfter)} (${signed(gain)}${share}); `;
  }
  const counts = `${better} better, ${worse} worse, ${shared - better - worse} the same`;
  return paragraph(start, `  ${means}${counts}, of ${plural(shared, "shared seed")}`);
}

/** The comparison table of some runs; one for each problem, if they are of several. */
export function renderRuns(runs: readonly Run[]): string {
  return [...groupBy(runs, ({ header }) => header.problem.name).values()]
    .flatMap((group) => [
      paragraph(title(group)),
      renderMainTable(group),
      breakdown(group),
      ...group.map(failures),
    ])
    .filter((part) => part !== "")
    .join("\n");
}
