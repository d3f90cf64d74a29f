import type { RunFields } from "../model/run.ts";
import type { ProblemName } from "../model/task.ts";

import type { ListedRun, ListedStudy, RunList, TwoBests } from "../statistics/listing.ts";
import { groupBy } from "../statistics/scores.ts";
import { describeApart, marksOf } from "./apart.ts";
import { firstThatFits, namesWithId } from "./conclusion.ts";
import {
  describeLimit,
  formatDate,
  formatFailures,
  formatNumber,
  formatShare,
  NONE,
  plural,
  signed,
} from "./format.ts";
import { describeProblem, describeTwoBests } from "./scale.ts";
import { formatCaseCount } from "./summary-rows.ts";
import type { Column } from "./table.ts";
import { paragraph, renderTable } from "./table.ts";

/** How many of each problem's newest runs are listed, unless the user asks for more. */
export const USUAL_ROWS = 20;

const COLUMNS: Column[] = [
  { title: "run", kind: "name" },
  { title: "started", kind: "name" },
  { title: "solver", kind: "text" },
  ...["limit", "cases", "mean", "rank", "vs 1st", "failed"].map((title) => ({ title })),
  { title: "note", kind: "text" },
];

interface Row {
  header: Pick<RunFields, "createdAt"> & { problem: ProblemName };
  cells: string[];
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
    place === null ? NONE : `${place.rank}/${place.of}`,
    place?.rank === 1 ? "" : place?.gain == null ? NONE : signed(place.gain, formatShare),
    formatFailures(summary.failures).join("\n") || "0",
    `${marks.length === 0 ? "" : `(${marks.join(", ")}) `}${header.note ?? ""}`,
  ];
  return { header, cells };
}

function studyRow({ study: { id, kind, template }, runs }: ListedStudy): Row {
  const name = `${kind} of ${template.label} (${plural(runs, "run")})`;
  const blank = Array<string>(6).fill("");
  return {
    header: template,
    cells: [id, started(template.createdAt), name, ...blank, template.note ?? ""],
  };
}

function bestLine(entries: readonly (ListedRun | ListedStudy)[], undecided?: TwoBests): string {
  if (undecided !== undefined) return describeTwoBests(undecided);
  const best = entries.find((entry): entry is ListedRun => "best" in entry && entry.best);
  if (best === undefined) return "No run is ranked yet.";
  return firstThatFits(namesWithId(best.header).map((name) => `The best run is ${name}`));
}

function renderProblem(
  entries: readonly (ListedRun | ListedStudy)[],
  most: number,
  undecided: TwoBests | undefined,
  verbose: boolean,
): string {
  const isShown = (entry: ListedRun | ListedStudy, at: number): boolean =>
    at >= entries.length - most || ("best" in entry && entry.best);
  const rows = entries
    .filter(isShown)
    .map((entry) => ("study" in entry ? studyRow(entry) : runRow(entry)));
  const { name, objective } = rows[rows.length - 1].header.problem;
  const places = entries.flatMap((entry) => ("place" in entry && entry.place) || []);
  const scale = places.find(({ rank }) => rank === 1)?.scale;
  const apart = describeApart(places.map((place) => ({ apart: place.apart, runs: [place] })));
  const notes = [
    rows.length < entries.length &&
      `These are the newest ${formatNumber(most)} of ${formatNumber(entries.length)}, and the best. To see more: seedbed list --last N, or --all.`,
    places.some(({ of }) => of > 1) &&
      `Rank and "vs 1st" compare runs with the same limit, on the ${scale} scale, as if on the same seeds.`,
    places.some(({ gain }) => (gain ?? 0) > 0) &&
      "A run with fewer seeds needs a clear lead to rank higher.",
    verbose && "Runs of the same code and parameters share a rank.",
    verbose && apart !== "" && `Ranked apart from the others: ${apart}.`,
  ];
  return (
    paragraph(bestLine(entries, undecided), "", describeProblem(name, objective)) +
    renderTable(
      COLUMNS,
      rows.map(({ cells }) => cells),
    ) +
    paragraph(...notes.filter((note) => note !== false))
  );
}

/** A table for each problem, oldest first: its newest `most` entries, and its best run. */
export function renderList(
  { runs, studies, undecided }: RunList,
  most: number,
  verbose = false,
): string {
  const headerOf = (entry: ListedRun | ListedStudy): Row["header"] =>
    "study" in entry ? entry.study.template : entry.header;
  const entries = [...runs, ...studies].sort(
    (a, b) => Date.parse(headerOf(a).createdAt) - Date.parse(headerOf(b).createdAt),
  );
  const tables = [...groupBy(entries, (entry) => headerOf(entry).problem.name)].map(([name, own]) =>
    renderProblem(own, most, undecided[name], verbose),
  );
  return tables.join("\n");
}
