/** How far below the best stored score each case is. */

import type { Objective } from "../../../../contracts/index.ts";
import type { CaseRecord } from "../../../model/case.ts";
import type { Scale } from "../../../model/scale.ts";
import type { CaseAgainstBest } from "../../../statistics/against-best.ts";
import { mean } from "../../../statistics/scores.ts";
import { formatNumber, formatPercent } from "../../../views/format.ts";
import type { Cell, Figure, MetricRows } from "./metric-rows.ts";
import { cellOf, MAX_GROUPS, NO_MEAN } from "./metric-rows.ts";

/**
 * A share of the best score. It is points instead on the raw scale, if every case has a value
 * there, or if a score is negative. Higher is better.
 */
export function weaknessFigure(
  cases: readonly CaseAgainstBest[],
  objective: Objective,
  scale: Scale | undefined,
): Figure {
  const hasNegative = cases.some(
    ({ relative, best }) => Number.isNaN(relative) || (best?.score ?? 0) < 0,
  );
  const failureScore = objective === "max" && !hasNegative ? 0 : null;
  const pointsOf = ({ record, best }: CaseAgainstBest): number | null => {
    const [score, top] = [record.score ?? failureScore, best?.score ?? record.score];
    return score === null || top === null ? null : 0 - Math.abs(top - score);
  };
  const isShare = !hasNegative && (scale !== "raw" || cases.map(pointsOf).includes(null));
  const values = new Map(
    cases.map((each) => [each.record, isShare ? each.relative : pointsOf(each)]),
  );
  const of = (record: CaseRecord): number | null => values.get(record) ?? null;
  return {
    axis: { title: isShare ? "share of the best score" : "points against the best score", isShare },
    of,
    meanOf: (own) => (own.map(of).includes(null) ? null : mean(own.map((each) => of(each) ?? 0))),
    failureNote: hasNegative ? NO_MEAN : `It counts as ${isShare ? "0%" : "a score of 0"}.`,
  };
}

export const formatWeakness = ({ axis }: Figure, value: number | null): string =>
  axis.isShare ? formatPercent(value) : formatNumber(value);

export interface WeakGrid {
  columns: string[];
  rows: { label: string; cells: (Cell & { name: string })[] }[];
}

/**
 * The groups of one metric, or of two. The first column and the first row of two are then each
 * metric's own groups, which the charts draw. Null if there are too many groups.
 */
export function weakGrid([down, across]: readonly MetricRows[], figure: Figure): WeakGrid | null {
  const [rows, columns] = [down.rows, across?.rows ?? []].map((own) =>
    own.map(({ label, cells: [cell] }) => ({ name: label, ...cell })),
  );
  if (Math.max(rows.length, columns.length) > MAX_GROUPS) return null;
  const body = rows.map((row) => {
    const inside = new Set(row.cases);
    const parts = columns.map(({ name, cases }) => ({
      name: `${row.name}, ${name}`,
      ...cellOf(
        cases.filter((record) => inside.has(record)),
        figure,
      ),
    }));
    return { label: row.name, cells: [row, ...parts] };
  });
  if (across === undefined) return { columns: ["mean"], rows: body };
  const whole = {
    name: "all seeds",
    ...cellOf(
      rows.flatMap(({ cases }) => cases),
      figure,
    ),
  };
  return {
    columns: [`any ${across.metric}`, ...columns.map(({ name }) => name)],
    rows: [{ label: `any ${down.metric}`, cells: [whole, ...columns] }, ...body],
  };
}
