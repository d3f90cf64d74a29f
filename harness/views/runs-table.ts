import type { CaseRecord } from "../model/case.ts";
import { NO_MEMORY_LIMIT_MB } from "../model/defaults.ts";
import type { Run, RunHeader } from "../model/run.ts";
import { groupBy } from "../statistics/scores.ts";
import type { Scoring } from "../statistics/scoring.ts";
import { meanScore } from "../statistics/summary.ts";
import { firstThatFits, namesOf } from "./conclusion.ts";
import { describeLimit, formatMb, formatNumber, LINE_WIDTH, NONE } from "./format.ts";
import { reasonOf } from "./reason.ts";
import { describeProblem } from "./scale.ts";
import { summaryRows } from "./summary-rows.ts";
import { type Column, joinParts, paragraph, renderTable, renderWideTable } from "./table.ts";

const HEAD_LINES = 2;
const MAX_GROUPS = 12;
const MAX_KINDS = 2;
/** What fits on two lines, with room to break between words. */
const TWO_LINES = 170;
const MAX_MESSAGE = 300;
const MAX_SEEDS_TEXT = 40;

const failedCases = ({ cases }: Run): CaseRecord[] =>
  cases.filter(({ verdict }) => verdict !== "OK");

/** A message starts with what happened, and ends with the cause. So a long one loses its middle. */
function cutInTheMiddle(text: string, width: number): string {
  const start = firstThatFits([text], width / 2);
  const end = firstThatFits([[...text].reverse().join("")], width / 2).replace(/…$/, "");
  return firstThatFits([text, start + [...end].reverse().join("")], width);
}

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

export function renderMainTable(runs: readonly Run[], scoring: Scoring, verbose: boolean): string {
  const { head, rows, notes, explanations } = summaryRows(runs, scoring);
  const [wins, failed] = [head.indexOf("wins"), head.indexOf("failed")];
  if (runs.length === 1) {
    // One run wins against nobody, and the kinds of its failures are named under the table.
    if (rows[0][failed].includes("\n")) rows[0][failed] = String(failedCases(runs[0]).length);
    for (const row of [head, ...rows]) row.splice(wins, 1);
  }
  const columns = head.map(
    (title, at): Column => ({ title, kind: (["name", "text"] as const)[at] }),
  );
  const { label, solver } = runs[0].header;
  const wraps = (): boolean =>
    renderTable(columns, rows).trimEnd().split("\n").length > HEAD_LINES + 1;
  if (runs.length === 1 && !verbose && label !== solver && wraps()) rows[0][1] = `${solver}:…`;
  const shown = notes.filter((note) => verbose || !explanations.includes(note));
  return renderTable(columns, rows) + paragraph(...shown);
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

/** The command that says most about a failure of the run. */
function lookAtFailure(run: Run, canDebug: boolean): string {
  const failed = failedCases(run);
  const suspect =
    failed.find(({ verdict }) => verdict === "RE") ??
    failed.find(({ verdict }) => verdict !== "JE");
  return canDebug && suspect !== undefined
    ? `To look for the line: seedbed debug ${run.header.id} ${suspect.seed}`
    : `To see the first: seedbed show ${run.header.id} --seed ${failed[0].seed}`;
}

/** The first case of each kind of failure. Unless `verbose`, the commonest kinds share two lines. */
function failureLines(run: Run, canDebug: boolean, verbose: boolean): string[] {
  const kinds = [...groupBy(failedCases(run), ({ verdict }) => verdict)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  const rest = kinds.splice(verbose ? kinds.length : MAX_KINDS);
  const lines = kinds.map(([verdict, [{ seed, message }, ...more]]) => {
    const start = `${more.length + 1} ${verdict}, ${more.length > 0 ? "first on" : "on"} seed ${seed}: `;
    const whole = (message ?? "").split("\n").map((line) => line.trim().slice(0, MAX_MESSAGE));
    if (verbose) return start + whole.join("\n    ");
    const cause = start + reasonOf(message);
    if (kinds.length > 1) return cutInTheMiddle(cause, LINE_WIDTH - 2);
    // After a colon comes a log. Other lines are advice, which is given whole or not at all.
    const advice = whole[0].endsWith(":") ? "" : whole.slice(1).join(" ");
    const hasRoom = advice !== "" && Math.max(cause.length, advice.length + 2) <= LINE_WIDTH - 2;
    return hasRoom ? `${cause}\n  ${advice}` : cutInTheMiddle(cause, TWO_LINES);
  });
  const also = rest.map(([verdict, { length }]) => `${length} ${verdict}`).join(", ");
  return [...lines, (also && `Also ${also}. `) + lookAtFailure(run, canDebug)];
}

interface Details {
  verbose: boolean;
  /** Add the mean for each value of `n`. */
  byN: boolean;
  debuggable?: readonly Run[];
}

function failures(runs: readonly Run[], { verbose, debuggable = [] }: Details): string[] {
  return runs
    .filter((run) => failedCases(run).length > 0)
    .flatMap((run) => {
      const lines = failureLines(run, debuggable.includes(run), verbose);
      return runs.length === 1
        ? lines
        : [`Failures of ${namesOf(runs, run.header.id)[0]}:`, ...lines.map((line) => `  ${line}`)];
    });
}

/** A table for each problem, with the failures. `scoring` is by the problem's name. */
export function renderRunTables(
  runs: readonly Run[],
  scoring: ReadonlyMap<string, Scoring>,
  details: Details,
): string {
  const parts = [...groupBy(runs, ({ header }) => header.problem.name)].flatMap(([name, group]) => {
    const own = scoring.get(name) ?? { scale: group[group.length - 1].header.scale };
    const table = renderMainTable(group, own, details.verbose);
    return [
      paragraph(title(group)) + table + paragraph(...failures(group, details)),
      details.byN && breakdown(group),
    ];
  });
  return joinParts(parts);
}

/** The same for runs in memory, whose relative scores are against each other. */
export function renderRuns(runs: readonly Run[]): string {
  return renderRunTables(runs, new Map(), { verbose: true, byN: true });
}
