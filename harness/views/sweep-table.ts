import { formatParams } from "../model/solver-spec.ts";
import type { SweepStudy } from "../model/study.ts";
import { formatLimit } from "../model/units.ts";
import { groupBy } from "../statistics/scores.ts";
import type { SweepCell } from "../statistics/sweep-matrix.ts";
import { describeFigures, firstThatFits } from "./conclusion.ts";
import { describeLimit, formatFailures, formatPercent, NONE } from "./format.ts";
import { describeScale, formatOnScale, SET_THE_SCALE } from "./scale.ts";
import { joinParts, paragraph, renderWideTable } from "./table.ts";

const settingOf = ({ params }: Pick<SweepCell, "params">): string =>
  formatParams(params) || "defaults";

/** The head of a column: its time limit, or the step budget that takes the place of one. */
function limitOf({ template }: SweepStudy, { timeLimitMs, slowdown }: SweepCell): string {
  const { steps, timeMs } = template.limits;
  const limit = describeLimit({ limits: { ...template.limits, timeMs: timeLimitMs, slowdown } });
  return steps === null || timeLimitMs === timeMs
    ? limit
    : `${limit} in ${formatLimit(timeLimitMs)}`;
}

const columnKey = ({ timeLimitMs, slowdown }: SweepCell): string => `${timeLimitMs} ${slowdown}`;

function markOf({ recommended, tied }: SweepCell): string {
  return recommended ? "* " : tied ? "≈ " : "";
}

/** A cell's value with its marks. */
export function cellText(cell: SweepCell): string {
  const faults = [...formatFailures(cell.failures), ...(cell.truncated ? ["cut"] : [])];
  if (faults.length === 0 && !cell.withinMargin) faults.push("slow");
  return `${faults.length === 0 ? "" : `(${faults.join(", ")}) `}${markOf(cell)}${formatOnScale(cell.value, cell.scale)}`;
}

/** Why a cell cannot be recommended, to follow its name. */
function drawbackOf({ failures, truncated, withinMargin }: SweepCell): string {
  if (formatFailures(failures).length > 0) return "failed";
  if (truncated) return "was cut short";
  return withinMargin ? "had no result" : "came too close to the limit";
}

function noSafeSetting(start: string, column: readonly SweepCell[]): string {
  const named = column.map((cell) => `${settingOf(cell)} ${drawbackOf(cell)}`);
  const counted = [...groupBy(column, drawbackOf)].map(
    ([why, { length }]) => `${length} ${length > 1 ? why.replace("was", "were") : why}`,
  );
  return firstThatFits(
    [named, counted].map((reasons) => `${start} no setting is safe: ${reasons.join("; ")}`),
  );
}

function useLine(start: string, safe: SweepCell, column: SweepCell[]): string {
  const { lead, run, value, scale } = safe;
  const uses = [settingOf(safe), `the setting of run ${run}`].map((name) => `${start} use ${name}`);
  const next = column.find((cell) => cell.run === lead?.baseline);
  if (lead === undefined || next === undefined)
    return firstThatFits(uses.map((use) => `${use}: mean ${formatOnScale(value, scale)}`));
  const claims = [settingOf(next), "the next"].map((name) =>
    lead.conclusion === "undecided"
      ? `undecided against ${name}`
      : `${lead.conclusion} than ${name}`,
  );
  const figures = describeFigures(lead);
  return firstThatFits(
    uses.flatMap((use) => [
      ...claims.flatMap((claim) => figures.map((each) => `${use}, ${claim}: ${each}`)),
      use,
    ]),
  );
}

/** Which setting to use at one limit; and which scores more, if that one is not safe. */
function recommendation(study: SweepStudy, column: SweepCell[]): string[] {
  const safe = column.find(({ recommended }) => recommended);
  const top = column.find((cell) => cell.top);
  const start = `At ${limitOf(study, column[0])}`;
  if (top === undefined) return [`${start} no case has been judged`];
  if (column.some(({ needsScale }) => needsScale))
    return [`${start} the best setting is undecided`, `  ${SET_THE_SCALE}`];
  if (safe === undefined) return [noSafeSetting(start, column)];
  const answer = useLine(start, safe, column);
  return safe.value === top.value
    ? [answer]
    : [answer, `  ${settingOf(top)} scores more, but it ${drawbackOf(top)}.`];
}

/** The lines for each limit. Those for the limit that the solver usually has come first, or else those for the last. */
function recommendations(study: SweepStudy, cells: readonly SweepCell[]): string[][] {
  const columns = [...groupBy(cells, columnKey).values()];
  const { contestTimeMs } = study.template;
  const meritOf = ([{ timeLimitMs, slowdown = 1 }]: SweepCell[]): number =>
    2 * Number(slowdown === 1) + Number(timeLimitMs === contestTimeMs);
  const main = columns.reduce((a, b) => (meritOf(b) >= meritOf(a) ? b : a));
  return [main, ...columns.filter((column) => column !== main)].map((column) =>
    recommendation(study, column),
  );
}

/** What the figures are, and what the marks that occur mean. */
export function sweepLegend(
  study: SweepStudy,
  cells: readonly SweepCell[],
  margin: number,
): string[] {
  const meanings = {
    "* ": "* recommended",
    "≈ ": "≈ may be as good as the best",
    cut: "cut: the search was cut short",
    slow: `slow: within ${formatPercent(margin, 0)} of the limit`,
  };
  const texts = cells.map(cellText);
  const used = Object.entries(meanings).filter(([mark]) =>
    texts.some((text) => text.includes(mark)),
  );
  const scales = [
    ...new Set(cells.map(({ scale }) => describeScale(scale, study.template.problem.objective))),
  ];
  return [
    `Means on the ${scales.join(", or the ")}.`,
    used.map(([, meaning]) => meaning).join("   "),
  ].filter(Boolean);
}

/** Settings by time limits, for all seeds or for one group of them. */
export interface SweepMatrix {
  title: string;
  limits: string[];
  rows: { setting: string; cells: (SweepCell | undefined)[] }[];
  /** One for each limit. A doubt is on a second line. */
  recommendations: string[];
}

export function sweepMatrices(study: SweepStudy, cells: readonly SweepCell[]): SweepMatrix[] {
  return [...groupBy(cells, ({ group }) => group)].map(([group, part]) => {
    const columns = [...groupBy(part, columnKey).values()];
    return {
      title: group ?? "all seeds",
      limits: columns.map(([cell]) => limitOf(study, cell)),
      rows: [...groupBy(part, settingOf)].map(([setting, row]) => ({
        setting,
        cells: columns.map((column) => row.find((cell) => column.includes(cell))),
      })),
      recommendations: recommendations(study, part).map((lines) => lines.join("\n")),
    };
  });
}

export function renderSweep(
  { study, cells, margin }: { study: SweepStudy; cells: readonly SweepCell[]; margin: number },
  verbose = false,
): string {
  const { label, problem, seeds } = study.template;
  const matrices = sweepMatrices(study, cells);
  const answer = matrices[0]?.recommendations.shift() ?? "No case has ended";
  const tables = matrices.map((matrix, at) => {
    const rows = matrix.rows.map((row) => [
      row.setting,
      ...row.cells.map((cell) => (cell ? cellText(cell) : NONE)),
    ]);
    const head = matrix.limits.map((title) => ({ title }));
    return (
      renderWideTable([{ title: matrix.title, kind: "text" }, ...head], rows) +
      paragraph(...(at === 0 || verbose ? matrix.recommendations : []))
    );
  });
  const title = `sweep ${study.id} of ${label} · ${problem.name} · seeds ${seeds.slice(0, 40)}`;
  return joinParts([
    paragraph(answer),
    paragraph(title) + joinParts(tables),
    paragraph(...sweepLegend(study, cells, margin)),
  ]);
}
