/** Some figure of each case, in groups by one metric. A chart and the table beside it both draw these rows. */

import type { Objective } from "../../../../contracts/index.ts";
import type { CaseRecord } from "../../../model/case.ts";
import { seedAsMetric } from "../../../model/seeds.ts";
import { figureOf, splitBy } from "../../../statistics/groups.ts";
import { mean } from "../../../statistics/scores.ts";
import { meanScore } from "../../../statistics/summary.ts";
import type { RulerOptions } from "../chart/ruler.ts";

export interface Figure {
  axis: RulerOptions;
  /** Null if no number can stand for the case. */
  of(record: CaseRecord): number | null;
  meanOf(cases: readonly CaseRecord[]): number | null;
  /** What a failed case does to a mean. */
  failureNote: string;
}

export interface Cell {
  cases: CaseRecord[];
  mean: number | null;
  failed: number;
}

export interface MetricRows {
  metric: string;
  metricOf(record: CaseRecord): number | string | undefined;
  /** Each has a cell for each run. */
  rows: { label: string; cells: Cell[] }[];
}

/** A table has no more. A metric that is text may have a value for every seed. */
export const MAX_GROUPS = 40;
export const NO_MEAN = "A group with a failed case has no mean.";

/** Its means are those of the terminal's tables. */
export function scoreFigure(objective: Objective, cases: readonly CaseRecord[]): Figure {
  const isLowBetter = objective === "min";
  return {
    axis: { title: `score (${isLowBetter ? "lower" : "higher"} is better)`, isLowBetter },
    of: ({ score }) => score,
    meanOf: (own) => meanScore(objective, own),
    failureNote: meanScore(objective, cases) === null ? NO_MEAN : "It counts as 0.",
  };
}

/** Time or memory, which a failed case uses too. */
export function usageFigure(field: "timeMs" | "memoryMb", unit: string): Figure {
  return {
    axis: { title: unit, noValue: "unknown" },
    of: (record) => record[field],
    meanOf(cases) {
      const measured = cases.flatMap((record) => record[field] ?? []);
      return measured.length === 0 ? null : mean(measured);
    },
    failureNote: "",
  };
}

export function cellOf(cases: CaseRecord[], figure: Figure): Cell {
  return {
    cases,
    mean: cases.length === 0 ? null : figure.meanOf(cases),
    failed: cases.filter(({ score }) => score === null).length,
  };
}

/** `runs` has the cases of each run. They are grouped together, so that their groups are the same. */
export function metricRows(
  runs: readonly (readonly CaseRecord[])[],
  metric: string,
  figure: Figure,
): MetricRows {
  const bySeed = runs.map((cases) => new Map(cases.map((record) => [record.seed, record])));
  // A failed case has often reported nothing. Another run's case of the same seed then says where it belongs.
  const metricOf: MetricRows["metricOf"] = (record) =>
    metric === "seed"
      ? seedAsMetric(record.seed)
      : figureOf([record, ...bySeed.flatMap((own) => own.get(record.seed) ?? [])], metric);
  const rows = [...splitBy(runs.flat(), metric, metricOf)].map(([label, group]) => ({
    label,
    cells: bySeed.map((own) =>
      cellOf(
        group.filter((record) => own.get(record.seed) === record),
        figure,
      ),
    ),
  }));
  return { metric, metricOf, rows };
}
