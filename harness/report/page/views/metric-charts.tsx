/** The charts of score, time and memory by one metric. */

import type { VNode } from "preact";
import { judged } from "../../../model/counted-cases.ts";
import { largest } from "../../../statistics/scores.ts";
import { formatNumber, NONE } from "../../../views/format.ts";
import { byMetric } from "../chart/by-metric.ts";
import { Chart } from "../chart/chart.tsx";
import type { Cell } from "../figures/metric-rows.ts";
import { MAX_GROUPS, metricRows, scoreFigure, usageFigure } from "../figures/metric-rows.ts";
import type { Page, ShownRun } from "../page.ts";
import { Card, Remark } from "../parts/basics.tsx";
import { Table } from "../parts/table.tsx";

/** A limit is drawn if some case has used this share of it. A further one would flatten the chart. */
const NEAR_LIMIT = 0.4;

interface Props {
  page: Page;
  runs: readonly ShownRun[];
  metric: string;
}

function meanText({ mean, failed }: Cell): string {
  if (mean === null) return failed === 0 ? NONE : `${failed} failed`;
  return `${failed === 0 ? "" : `(${failed} failed) `}${formatNumber(mean)}`;
}

export function ScoreByMetric({ page, runs, metric }: Props): VNode {
  const cases = runs.map(judged);
  const figure = scoreFigure(page.catalogue.objective, cases.flat());
  const set = metricRows(cases, metric, figure);
  return (
    <Card title={`Score by ${metric}`}>
      <Chart {...byMetric(page, runs, set, figure)} />
      {set.rows.length <= MAX_GROUPS && (
        <Table
          head={["mean score", ...runs.map(({ entry }) => entry.shortName)]}
          rows={set.rows.map(({ label, cells }) => ({
            key: label,
            cells: [label, ...cells.map(meanText)],
          }))}
        />
      )}
    </Card>
  );
}

interface UsageProps extends Props {
  field: "timeMs" | "memoryMb";
  limits: readonly (number | null)[];
}

export function UsageByMetric({ page, runs, metric, field, limits: given }: UsageProps): VNode {
  const [title, unit] = field === "timeMs" ? ["Time", "ms"] : ["Memory", "MB"];
  const figure = usageFigure(field, unit);
  const cases = runs.map(judged);
  const most = largest(cases.flat().map(figure.of));
  const limits = [...new Set(given.filter((limit) => limit !== null))];
  const { note, ...drawing } = byMetric(page, runs, metricRows(cases, metric, figure), figure);
  const limitNote = ` The limit is ${limits.map(formatNumber).join(" and ")} ${unit}.`;
  return (
    <Card title={`${title} by ${metric}`}>
      {most === null ? (
        <Remark text="It was not measured." />
      ) : (
        <Chart
          {...drawing}
          rules={limits.filter((limit) => most >= NEAR_LIMIT * limit)}
          note={limits.length === 0 ? note : note + limitNote}
        />
      )}
    </Card>
  );
}
