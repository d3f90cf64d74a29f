import { formatParams } from "../model/solver-spec.ts";
import type { SweepStudy } from "../model/study.ts";
import { formatLimit } from "../model/units.ts";
import { groupBy } from "../statistics/scores.ts";
import type { SweepCell } from "../statistics/sweep-matrix.ts";
import { describeLimit, formatFailures, formatMs, formatPercent, NONE } from "./format.ts";
import { describeScale, formatOnScale, SET_THE_SCALE } from "./scale.ts";
import { paragraph, renderWideTable } from "./table.ts";

export const settingOf = ({ params }: Pick<SweepCell, "params">): string =>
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

function markOf({ recommended, best, tied }: SweepCell): string {
  if (recommended) return "* ";
  return best ? "+ " : tied ? "≈ " : "";
}

/** A cell's value with its marks. */
export function cellText(cell: SweepCell): string {
  const faults = [...formatFailures(cell.failures), ...(cell.truncated ? ["cut"] : [])];
  if (faults.length === 0 && !cell.withinMargin) faults.push("slow");
  return `${faults.length === 0 ? "" : `(${faults.join(", ")}) `}${markOf(cell)}${formatOnScale(cell.value, cell.scale)}`;
}

/** Why a cell is not recommended. */
function drawbackOf({ failures, truncated, withinMargin, maxTimeMs }: SweepCell): string {
  const failed = formatFailures(failures);
  if (failed.length > 0) return `though it has ${failed.join(", ")}`;
  if (!withinMargin) return `but its longest case, ${formatMs(maxTimeMs)}, is inside the margin`;
  return truncated ? "in time, though its search was cut short" : "and so does another";
}

function recommendation(study: SweepStudy, column: readonly SweepCell[]): string {
  const describe = (cell: SweepCell): string =>
    `${settingOf(cell)} (${formatOnScale(cell.value, cell.scale)}, longest ${formatMs(cell.maxTimeMs)})`;
  const safe = column.find(({ recommended }) => recommended);
  const top = column.find((cell) => cell.top);
  const start = `At ${limitOf(study, column[0])}:`;
  if (top === undefined) return `${start} no case has been judged`;
  if (column.some(({ needsScale }) => needsScale)) return `${start} undecided. ${SET_THE_SCALE}`;
  if (safe !== undefined && safe.value === top.value) return `${start} ${describe(safe)}`;
  const rest =
    safe === undefined
      ? "No setting is without such a fault."
      : `The best setting with no such fault is ${describe(safe)}.`;
  return `${start} ${settingOf(top)} scores best (${formatOnScale(top.value, top.scale)}), ${drawbackOf(top)}. ${rest}`;
}

/** One line for each time limit. */
export function recommendations(study: SweepStudy, cells: readonly SweepCell[]): string[] {
  return [...groupBy(cells, columnKey).values()].map((column) => recommendation(study, column));
}

/** What the figures are, and what the marks that occur mean. */
export function sweepLegend(
  study: SweepStudy,
  cells: readonly SweepCell[],
  margin: number,
): string[] {
  const meanings = {
    "* ": "* recommended",
    "+ ": "+ the best that neither failed nor was cut",
    "≈ ": `≈ cannot be told from ${cells.some((cell) => markOf(cell) === "+ ") ? "+, or else *" : "*"}`,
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
      recommendations: recommendations(study, part),
    };
  });
}

export function renderSweep(
  study: SweepStudy,
  cells: readonly SweepCell[],
  margin = study.margin,
): string {
  const { label, problem, seeds } = study.template;
  const tables = sweepMatrices(study, cells).map((matrix) => {
    const rows = matrix.rows.map((row) => [
      row.setting,
      ...row.cells.map((cell) => (cell ? cellText(cell) : NONE)),
    ]);
    const head = matrix.limits.map((title) => ({ title }));
    return (
      renderWideTable([{ title: matrix.title, kind: "text" }, ...head], rows) +
      paragraph(...matrix.recommendations)
    );
  });
  const title = paragraph(
    `sweep ${study.id} of ${label} · ${problem.name} · seeds ${seeds.slice(0, 40)}`,
  );
  return [title, ...tables, paragraph(...sweepLegend(study, cells, margin))].join("\n");
}
