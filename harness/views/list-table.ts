import { summarise } from "../statistics/summary.ts";
import type { Run } from "../store/format.ts";
import { formatDate, formatFailures, formatNumber } from "./format.ts";
import { countCases, describeLimit } from "./runs-table.ts";
import { type Column, renderTable } from "./table.ts";

const COLUMNS: Column[] = [
  { title: "run", kind: "name" },
  { title: "started", kind: "name" },
  { title: "problem", kind: "text" },
  { title: "solver", kind: "text" },
  { title: "limit" },
  { title: "cases" },
  { title: "mean" },
  { title: "failed" },
  { title: "note", kind: "text" },
];

export function renderList(runs: readonly Run[]): string {
  const rows = runs.map((run) => {
    const { id, createdAt, problem, label, note } = run.header;
    const { mean, failures } = summarise(run);
    return [
      id,
      formatDate(createdAt).slice("2000-".length),
      problem.name,
      label,
      describeLimit(run.header),
      countCases(run),
      formatNumber(mean),
      formatFailures(failures).join("\n") || "0",
      `${run.header.excluded ? "(excluded) " : ""}${note ?? ""}`,
    ];
  });
  return renderTable(COLUMNS, rows);
}
