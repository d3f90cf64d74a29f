import { stringify } from "csv-stringify/sync";
import { VERDICTS } from "../model/case.ts";
import type { Run } from "../model/run.ts";
import type { Comparison } from "../statistics/compare.ts";
import type { Finding } from "../statistics/findings.ts";
import { metricNames } from "../statistics/groups.ts";
import type { ListedRun } from "../statistics/listing.ts";
import type { Review } from "../statistics/review.ts";
import { plain, timeLimitOf } from "./format.ts";

export type CsvValue = string | number | boolean | null | undefined;

const ROWS_AT_ONCE = 1000;
const CASE_FIELDS = [
  "seed",
  "verdict",
  "score",
  "timeMs",
  "cpuMs",
  "memoryMb",
  "message",
  "worker",
] as const;

/** Text loses its control characters, but for tabs. If a spreadsheet would take it for a formula, it gets a leading apostrophe. */
export function toCsv(rows: CsvValue[][]): string {
  const string = (text: string): string => text.split("\t").map(plain).join("\t");
  return stringify(rows, { escape_formulas: true, cast: { boolean: String, string } });
}

/** One row for each case, and one column for each metric. */
export function* casesCsv(runs: readonly Run[]): Generator<string> {
  const metrics = metricNames(runs);
  const fixed = ["run", "problem", "solver", "timeLimitMs", ...CASE_FIELDS];
  yield toCsv([
    [...fixed, ...metrics.map((name) => (fixed.includes(name) ? `metric.${name}` : name))],
  ]);
  for (const { header, cases } of runs) {
    const lead = [header.id, header.problem.name, header.label, timeLimitOf(header)];
    for (let start = 0; start < cases.length; start += ROWS_AT_ONCE) {
      yield toCsv(
        cases
          .slice(start, start + ROWS_AT_ONCE)
          .map((record) => [
            ...lead,
            ...CASE_FIELDS.map((field) => record[field]),
            ...metrics.map((name) =>
              Object.hasOwn(record.metrics, name) ? record.metrics[name] : null,
            ),
          ]),
      );
    }
  }
}

const FAILURES = VERDICTS.filter((verdict) => verdict !== "OK");
const FIGURES = [
  "finished",
  "planned",
  "total",
  "mean",
  "worst",
  "maxTimeMs",
  "maxMemoryMb",
] as const;

/** One row for each run. */
export function runsCsv(runs: readonly ListedRun[]): string {
  const head = ["run", "createdAt", "problem", "solver", "timeLimitMs", "steps"];
  const rows = runs.map(({ header, summary, place }) => {
    const { id, createdAt, problem, label, limits, note } = header;
    return [
      ...[id, createdAt, problem.name, label, timeLimitOf({ limits }), limits.steps],
      ...FIGURES.map((figure) => summary[figure]),
      ...FAILURES.map((verdict) => summary.failures[verdict] ?? 0),
      place?.rank,
      place?.scale === "relative" || place?.scale === "rank" ? place.value : null,
      note,
      place?.scale,
      place?.value,
    ];
  });
  return toCsv([
    [...head, ...FIGURES, ...FAILURES, "rank", "relative", "note", "scale", "rating"],
    ...rows,
  ]);
}

/** One table of what `show` was asked about each run, or else of the cases. */
export function reviewCsv(
  { runs, reviews }: Review,
  warn: (text: string) => void,
): Iterable<string> {
  const flags = {
    groups: "--by",
    worst: "--worst",
    solverMetrics: "--metrics",
    margin: "--margin",
  } as const;
  const [asked, ...others] = (Object.keys(flags) as (keyof typeof flags)[]).filter(
    (key) => reviews[0]?.[key] !== undefined,
  );
  if (asked === undefined) return casesCsv(runs);
  for (const other of others)
    warn(`${flags[other]} is not used: CSV has room for one table, that of ${flags[asked]}.`);
  const items = reviews.flatMap((each, at) =>
    [each[asked] ?? []].flat().map((item) => flatten({ run: runs[at].header.id, ...item })),
  );
  const head = [...new Set(["run", ...items.flatMap((item) => Object.keys(item))])];
  return [toCsv([head, ...items.map((item) => head.map((key) => item[key]))])];
}

/** A table within a row becomes columns such as `metrics.n`, and a list becomes one text. */
function flatten(row: object): Record<string, CsvValue> {
  const entries = Object.entries(row).flatMap(([key, value]): [string, CsvValue][] => {
    if (Array.isArray(value)) return [[key, value.join(" ")]];
    if (Object(value) !== value) return [[key, value]];
    return Object.entries<CsvValue>(value).map(([inner, each]) => [`${key}.${inner}`, each]);
  });
  return Object.fromEntries(entries);
}

const FINDING_FIELDS = [
  "pairs",
  "meanDiff",
  "p",
  "wins",
  "ties",
  "losses",
  "conclusion",
  "moreSeeds",
] as const;

/** One row for each comparison, and for each of its groups. */
export function comparisonsCsv(comparisons: readonly Comparison[]): string {
  const rows = comparisons.flatMap(({ run, baseline, scale, groups = [], ...whole }) =>
    [{ group: "", ...whole }, ...groups].map((finding: Finding & { group: string }) => [
      ...[run, baseline, scale, finding.group],
      ...FINDING_FIELDS.map((field) => finding[field]),
      ...finding.ci.map((end) => (Number.isFinite(end) ? end : null)),
    ]),
  );
  return toCsv([
    ["run", "baseline", "scale", "group", ...FINDING_FIELDS, "ciLow", "ciHigh"],
    ...rows,
  ]);
}
