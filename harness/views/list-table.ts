import type { Objective } from "../../contracts/index.ts";
import type { RunFields } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import type { ProblemName } from "../model/task.ts";

import type { ListedRun, ListedStudy, RunList, TwoBests } from "../statistics/listing.ts";
import { groupBy } from "../statistics/scores.ts";
import { describeApart, marksOf } from "./apart.ts";
import { describeLimit, formatDate, formatFailures, formatNumber, NONE, plural } from "./format.ts";
import { describeProblem, describeScale, describeTwoBests, formatOnScale } from "./scale.ts";
import { formatCaseCount } from "./summary-rows.ts";
import type { Column } from "./table.ts";
import { paragraph, renderTable } from "./table.ts";

/** How many of each problem's newest runs are listed, unless the user asks for more. */
export const USUAL_ROWS = 20;

const COLUMNS: Column[] = [
  { title: "run", kind: "name" },
  { title: "started", kind: "name" },
  { title: "solver", kind: "text" },
  ...["limit", "cases", "mean", "rating", "rank", "failed"].map((title) => ({ title })),
  { title: "note", kind: "text" },
];

interface Row {
  header: Pick<RunFields, "createdAt"> & { problem: ProblemName };
  cells: string[];
  run?: ListedRun;
}

const started = (iso: string): string => formatDate(iso).slice("2000-".length);

function runRow(run: ListedRun): Row {
  const { header, summary, place, best } = run;
  const marks = [...(best ? ["best"] : []), ...marksOf(run)];
  const cells = [
    header.id,
    started(header.createdAt),
    header.label,
    describeLimit(header),
    formatCaseCount(summary),
    formatNumber(summary.mean),
    place === null ? NONE : formatOnScale(place.value, place.scale),
    place === null ? NONE : `${place.rank}/${place.of}`,
    formatFailures(summary.failures).join("\n") || "0",
    `${marks.length === 0 ? "" : `(${marks.join(", ")}) `}${header.note ?? ""}`,
  ];
  return { header, cells, run };
}

function studyRow({ study: { id, kind, template }, runs }: ListedStudy): Row {
  const name = `${kind} of ${template.label} (${plural(runs, "run")})`;
  const blank = Array<string>(6).fill("");
  return {
    header: template,
    cells: [id, started(template.createdAt), name, ...blank, template.note ?? ""],
  };
}

/** What the rating is, and why, if that is not the scale that the user chose. */
function describeRating(
  used: readonly Scale[],
  wanted: Scale | undefined,
  objective: Objective,
): string {
  const start = `The rating is the mean on the ${used.map((scale) => describeScale(scale, objective)).join(", or the ")}.`;
  if (wanted === undefined) return `${start} No scale is set under [problem].`;
  return used.every((scale) => scale === wanted)
    ? start
    : `${start} The ${wanted} scale has no value for a failed or negative score here.`;
}

function renderProblem(
  entries: readonly (ListedRun | ListedStudy)[],
  most: number,
  wanted: Scale | undefined,
  undecided: TwoBests | undefined,
): string {
  const isShown = (entry: ListedRun | ListedStudy, at: number): boolean =>
    at >= entries.length - most || ("best" in entry && entry.best);
  const rows = entries
    .filter(isShown)
    .map((entry) => ("study" in entry ? studyRow(entry) : runRow(entry)));
  const { name, objective } = rows[rows.length - 1].header.problem;
  const places = entries.flatMap((entry) => ("place" in entry && entry.place) || []);
  const scales = [...new Set(places.map(({ scale }) => scale))];
  const apart = describeApart(places.map((place) => ({ apart: place.apart, runs: [place] })));
  const notes = [
    rows.length < entries.length &&
      `These are the newest ${formatNumber(most)} of ${formatNumber(entries.length)}, and the best. To see more: seedbed list --last N, or --all.`,
    scales.length > 0 && describeRating(scales, wanted, objective),
    apart !== "" && `Ranked apart from the others: ${apart}.`,
    undecided !== undefined && describeTwoBests(undecided),
  ];
  return (
    paragraph(describeProblem(name, objective)) +
    renderTable(
      COLUMNS,
      rows.map(({ cells }) => cells),
    ) +
    paragraph(...notes.filter((note) => note !== false))
  );
}

/** A table for each problem, oldest first: its newest `most` entries, and its best run. */
export function renderList({ runs, studies, scales, undecided }: RunList, most: number): string {
  const headerOf = (entry: ListedRun | ListedStudy): Row["header"] =>
    "study" in entry ? entry.study.template : entry.header;
  const entries = [...runs, ...studies].sort(
    (a, b) => Date.parse(headerOf(a).createdAt) - Date.parse(headerOf(b).createdAt),
  );
  const tables = [...groupBy(entries, (entry) => headerOf(entry).problem.name)].map(([name, own]) =>
    renderProblem(own, most, scales[name], undecided[name]),
  );
  const rule =
    "Runs with the same limit are ranked by their rating; runs of the same code and parameters share one. It is adjusted for how hard the seeds were, and for luck if there were fewer.";
  return [...tables, paragraph(rule)].join("\n");
}
