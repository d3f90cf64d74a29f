import { NO_MEMORY_LIMIT_MB } from "../model/defaults.ts";
import type { Run, RunHeader } from "../model/run.ts";
import { groupBy } from "../statistics/scores.ts";
import type { Scoring } from "../statistics/scoring.ts";
import { meanScore } from "../statistics/summary.ts";
import { describeLimit, formatMb, formatNumber, NONE, plain, plural } from "./format.ts";
import { reasonOf } from "./reason.ts";
import { repeatCommand } from "./repeat.ts";
import { describeProblem } from "./scale.ts";
import { summaryRows } from "./summary-rows.ts";
import { type Column, paragraph, renderTable, renderWideTable } from "./table.ts";

const MAX_GROUPS = 12;
const MAX_FAILURES = 5;
const MAX_MESSAGE = 300;
const MAX_SEEDS_TEXT = 40;

function describeLimits(header: RunHeader): string {
  const { memoryMb } = header.limits;
  return memoryMb < NO_MEMORY_LIMIT_MB
    ? `${describeLimit(header)} and ${formatMb(memoryMb)} a case`
    : describeLimit(header);
}

function title(runs: readonly Run[]): string {
  const list = (describe: (header: RunHeader) => string): string =>
    [...new Set(runs.map(({ header }) => describe(header)))].join(" or ");
  const { name, objective } = runs[0].header.problem;
  const seeds = list((run) => run.seeds);
  return [
    describeProblem(name, objective),
    `seeds ${seeds.length > MAX_SEEDS_TEXT ? `${seeds.slice(0, MAX_SEEDS_TEXT)}…` : seeds}`,
    list(describeLimits),
    list((run) => run.note ?? ""),
  ]
    .filter((part) => part !== "")
    .join(" · ");
}

export function renderMainTable(runs: readonly Run[], scoring?: Scoring): string {
  const { head, rows, notes } = summaryRows(runs, scoring);
  const columns = head.map(
    (title, at): Column => ({ title, kind: (["name", "text"] as const)[at] }),
  );
  return renderTable(columns, rows) + paragraph(...notes);
}

/** The mean score for each value of the input's `n`, if it has a few values. */
function breakdown(runs: readonly Run[]): string {
  const groups = runs.map(({ cases }) => groupBy(cases, ({ metrics }) => metrics.n ?? metrics.N));
  const values = [...new Set(groups.flatMap((group) => [...group.keys()]))]
    .filter((value) => typeof value === "number")
    .sort((a, b) => a - b);
  if (values.length < 2 || values.length > MAX_GROUPS) return "";
  const rows = runs.map(({ header }, place) => [
    header.label,
    ...values.map((n) =>
      formatNumber(meanScore(header.problem.objective, groups[place].get(n) ?? [])),
    ),
  ]);
  if (rows.every((row) => row.slice(1).every((cell) => cell === NONE))) return "";
  const columns = values.map((n) => ({ title: `N=${n}` }));
  return renderWideTable([{ title: "mean by N", kind: "text" }, ...columns], rows);
}

function failures({ header, cases }: Run, canDebug: boolean): string {
  const failed = cases.filter(({ verdict }) => verdict !== "OK");
  if (failed.length === 0) return "";
  const lines = failed.slice(0, MAX_FAILURES).map(({ seed, verdict, message }, place) => {
    const all = (message ?? "").split("\n").map((line) => line.trim().slice(0, MAX_MESSAGE));
    // The first failure is given whole; the others are often the same.
    return `  seed ${seed}: ${verdict}: ${place === 0 ? all.join("\n    ") : reasonOf(message).slice(0, MAX_MESSAGE)}`;
  });
  if (failed.length > MAX_FAILURES) lines.push(`  and ${failed.length - MAX_FAILURES} more`);
  const { seed } = failed[0];
  // A command cannot be wrapped, so a long one is left to `show --seed`.
  const command = `  To repeat it: ${plain(repeatCommand(header, seed))}\n`;
  const repeat =
    header.program.kind !== "imported" && paragraph(command.trimEnd()) === command ? command : "";
  const head = `${header.label} failed ${plural(failed.length, "case")}:`;
  const suspect =
    failed.find(({ verdict }) => verdict === "RE") ??
    failed.find(({ verdict }) => verdict !== "JE");
  const debug =
    canDebug && suspect !== undefined
      ? [`  To look for the line: seedbed debug ${header.id} ${suspect.seed}`]
      : [];
  return `${paragraph(head, ...lines, `  To see the first: seedbed show ${header.id} --seed ${seed}`, ...debug)}${repeat}`;
}

/** A table for each problem, with the failures. `scoring` is by the problem's name. */
export function renderRunTables(
  runs: readonly Run[],
  scoring: ReadonlyMap<string, Scoring>,
  byN: boolean,
  debuggable: readonly Run[] = [],
): string {
  return [...groupBy(runs, ({ header }) => header.problem.name)]
    .flatMap(([name, group]) => [
      paragraph(title(group)),
      renderMainTable(group, scoring.get(name) ?? { scale: group[group.length - 1].header.scale }),
      byN ? breakdown(group) : "",
      ...group.map((run) => failures(run, debuggable.includes(run))),
    ])
    .filter((part) => part !== "")
    .join("\n");
}

/** The same for runs in memory, whose relative scores are against each other. */
export function renderRuns(runs: readonly Run[]): string {
  return renderRunTables(runs, new Map(), true);
}
