import type { Metrics, Traces } from "../../contracts/index.ts";
import type { CaseRecord } from "../model/case.ts";
import type { Run } from "../model/run.ts";
import { describeLeftOut } from "../model/solver-files.ts";
import { firstThatFits, namesWithId } from "./conclusion.ts";
import { formatMb, formatMs, formatNumber, plain, someOf } from "./format.ts";
import { reasonOf } from "./reason.ts";
import { repeatCommand } from "./repeat.ts";
import { type Column, paragraph, renderTable } from "./table.ts";

const LOG_LINES = 20;

const COLUMNS: Column[] = [
  { title: "seed" },
  { title: "verdict", kind: "name" },
  { title: "score" },
  { title: "time" },
  { title: "memory" },
  { title: "details", kind: "text" },
];

export function listMetrics(metrics: Metrics): string[] {
  return Object.entries(metrics).map(
    ([name, value]) => `${name}=${typeof value === "number" ? formatNumber(value) : value}`,
  );
}

/** A failed case has no metrics but those of its input, which are the clue. */
function detailsOf({ message, metrics }: CaseRecord): string {
  return [listMetrics(metrics).join(" "), reasonOf(message)]
    .filter((part) => part !== "")
    .join(" · ");
}

/** One row for each case of a run. */
export function renderCases({ header, cases }: Run): string {
  const rows = cases.map((record) => [
    record.seed,
    record.verdict,
    formatNumber(record.score),
    formatMs(record.timeMs),
    formatMb(record.memoryMb),
    detailsOf(record),
  ]);
  return paragraph(`${header.id}: ${header.label}`) + renderTable(COLUMNS, rows);
}

interface CaseParts {
  record: CaseRecord;
  log: string;
  traces: Traces;
  files: readonly string[];
  filesLeftOut: number;
  /** What runs it without seedbed. */
  command: string | null;
}

function insideLines(id: string, { record, traces, files, filesLeftOut }: CaseParts): string[] {
  const names = Object.keys(traces);
  return [
    names.length > 0 && `Traces, which \`seedbed view\` draws: ${someOf(names)}`,
    files.length > 0 &&
      `Files, for \`seedbed output ${id} ${record.seed} --file NAME\`: ${someOf(files)}`,
    filesLeftOut > 0 && describeLeftOut(filesLeftOut),
  ].filter((line) => line !== false);
}

/** All that is known of one case, with the end of its log. */
export function renderCase({ header }: Run, shown: CaseParts): string {
  const { record, log, command: direct } = shown;
  const { seed, verdict, score, timeMs, cpuMs, memoryMb, metrics, message } = record;
  const cpu = cpuMs == null ? "" : ` (CPU ${formatMs(cpuMs)})`;
  const figures = `${score === null ? "" : `score ${score}, `}${formatMs(timeMs)}${cpu}, ${formatMb(memoryMb)}`;
  // The message of a crash ends with the log's last lines, and the log follows.
  const cause = log !== "" && verdict === "RE" ? reasonOf(message) : (message ?? "");
  const parts = [
    paragraph(
      firstThatFits(
        namesWithId(header).map((name) => `${name}, seed ${seed}: ${verdict}, ${figures}`),
      ),
      ...[cause, listMetrics(metrics).join("  ")].filter((line) => line !== ""),
      ...insideLines(header.id, shown),
    ),
  ];
  if (header.program.kind !== "imported") {
    parts.push(
      plain(
        `To repeat it:\n  ${repeatCommand(header, seed)}\n${direct === null ? "" : `  ${direct}\n`}`,
      ),
    );
  }
  if (log !== "") {
    const lines = plain(log).trimEnd().split("\n");
    const whole = `seedbed output ${header.id} ${seed} --log`;
    const head = lines.length > LOG_LINES ? `End of the log (all of it: ${whole})` : "Log";
    parts.push(`${head}:\n${lines.slice(-LOG_LINES).join("\n")}\n`);
  }
  return parts.join("\n");
}
