import type { VNode } from "preact";
import { NO_MEMORY_LIMIT_MB } from "../../../model/defaults.ts";
import { figureNames } from "../../../statistics/groups.ts";
import { formatNumber, timeLimitOf } from "../../../views/format.ts";
import { comparedSets } from "../figures/comparisons.ts";
import type { Page, ShownRun } from "../page.ts";
import { Card, Choice, plainOptions, Remark } from "../parts/basics.tsx";
import { FocusChoice, RunTag } from "../parts/run-tag.tsx";
import { Table, textRows } from "../parts/table.tsx";
import { ScoreByMetric, UsageByMetric } from "./metric-charts.tsx";
import { Differences, Distributions, Progress } from "./run-charts.tsx";
import { Verdicts } from "./verdicts.tsx";

function SolverMetrics({ run }: { run: ShownRun }): VNode | null {
  const rows = run.solverMetrics.map(({ name, mean, min, median, max, values = {} }) => [
    name,
    mean === null ? Object.keys(values).join(", ") : formatNumber(mean),
    ...[min, median, max].map(formatNumber),
  ]);
  return rows.length === 0 ? null : (
    <Card title={`The metrics of ${run.header.label}`}>
      <Table head={["metric", "mean", "min", "median", "max"]} rows={textRows(rows)} />
    </Card>
  );
}

export function Charts({ page }: { page: Page }): VNode | null {
  const { focus, runs } = page;
  if (focus === undefined) return null;
  const two = [...new Set([runs[0], focus])];
  const names = [...new Set([...focus.inputNames, ...figureNames(two)])];
  const metric = names.find((name) => name === page.query.metric) ?? names[0];
  const shared = { page, runs: two, metric };
  return (
    <>
      <section class="card">
        <Verdicts page={page} sets={comparedSets(page)} only={focus} />
        <div class="legend">
          {runs.map(({ entry }) => (
            <RunTag key={entry.id} page={page} entry={entry} />
          ))}
        </div>
        <div class="controls">
          <FocusChoice page={page} label="Run" />
          <Choice label="Metric" options={plainOptions(names)} value={metric} choose="metric" />
          <Remark
            text={`${runs.length > 1 ? "The baseline has dashed lines and rings. " : ""}Click a dot to open its case.`}
          />
        </div>
      </section>
      <div class="columns">
        <Differences page={page} focus={focus} />
        <Distributions page={page} />
        <ScoreByMetric {...shared} />
        <Progress page={page} focus={focus} />
        <UsageByMetric
          {...shared}
          field="timeMs"
          limits={two.map(({ header }) =>
            header.limits.steps === null ? timeLimitOf(header) : null,
          )}
        />
        <UsageByMetric
          {...shared}
          field="memoryMb"
          limits={two.map(({ header: { limits } }) =>
            limits.memoryMb < NO_MEMORY_LIMIT_MB ? limits.memoryMb : null,
          )}
        />
        <SolverMetrics run={focus} />
      </div>
    </>
  );
}
