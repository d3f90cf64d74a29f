import type { Place } from "../statistics/listing.ts";
import { summarise } from "../statistics/summary.ts";
import type { Run, Study } from "../store/format.ts";
import {
  describeLimit,
  formatDate,
  formatFailures,
  formatNumber,
  formatPercent,
  NONE,
  plural,
} from "./format.ts";
import { countCases } from "./summary-rows.ts";
import { type Column, paragraph, renderTable } from "./table.ts";

const COLUMNS: Column[] = [
  { title: "run", kind: "name" },
  { title: "started", kind: "name" },
  { title: "solver", kind: "text" },
  ...["limit", "cases", "mean", "relative", "rank", "failed"].map((title) => ({ title })),
  { title: "note", kind: "text" },
];

const started = (iso: string): string => formatDate(iso).slice("2000-".length);

function runRow(run: Run, place: Place | undefined): string[] {
  const { id, createdAt, label, note, excluded } = run.header;
  const { mean, failures } = summarise(run);
  return [
    id,
    started(createdAt),
    label,
    describeLimit(run.header),
    countCases(run),
    formatNumber(mean),
    place?.scale === "relative" ? formatPercent(place.value) : NONE,
    place === undefined ? NONE : `${place.rank}/${place.of}`,
    formatFailures(failures).join("\n") || "0",
    `${excluded ? "(excluded) " : ""}${note ?? ""}`,
  ];
}

function studyRow({ id, kind, template }: Study, runs: number): string[] {
  const blank = Array<string>(6).fill("");
  return [
    id,
    started(template.createdAt),
    `${kind} of ${template.label} (${plural(runs, "run")})`,
    ...blank,
    template.note ?? "",
  ];
}

/** A table for each problem, oldest first. A sweep or a tuning has one row. */
export function renderList(
  runs: readonly Run[],
  places: ReadonlyMap<Run, Place>,
  studies: ReadonlyMap<Study, number>,
): string {
  const entries = [
    ...runs.map((run) => ({ header: run.header, row: runRow(run, places.get(run)) })),
    ...[...studies].map(([study, count]) => ({
      header: study.template,
      row: studyRow(study, count),
    })),
  ].sort((a, b) => Date.parse(a.header.createdAt) - Date.parse(b.header.createdAt));
  const tables = [...new Set(entries.map(({ header }) => header.problem.name))].map((name) => {
    const rows = entries.filter(({ header }) => header.problem.name === name).map(({ row }) => row);
    return paragraph(name) + renderTable(COLUMNS, rows);
  });
  return `${tables.join("\n")}\n${paragraph("Ranks are among runs of one limit, on the seeds that they share, against today's best on each.")}`;
}
