/** Which of a run's metrics describe its inputs and which its solver, and a summary of the solver's. */

import type { Metrics } from "../../contracts/index.ts";
import type { Run } from "../model/run.ts";
import { metricNames } from "./groups.ts";
import { groupBy, mean, sharedCases } from "./scores.ts";

export interface MetricSummary {
  name: string;
  /** How many cases reported it. */
  cases: number;
  /** Null if it is text. */
  mean: number | null;
  min: number | null;
  median: number | null;
  max: number | null;
  /** For text: how often each value came, the most common first. */
  values?: Record<string, number>;
}

const MAX_TEXT_VALUES = 5;
const MIN_SEEDS_TO_INFER = 5;

function namesOfKind({ cases }: Run, kind: "input" | "solver"): string[] {
  const names = new Set<string>();
  for (const { metricNames: own } of cases) for (const name of own?.[kind] ?? []) names.add(name);
  return [...names];
}

/** Metrics that stayed the same on every seed while the scores changed. A solver often prints its input's size. */
function unchangedMetrics(run: Run, earlier: Run): string[] {
  const rows = sharedCases([run, earlier]);
  if (rows.length < MIN_SEEDS_TO_INFER || rows.every(([a, b]) => a.score === b.score)) return [];
  const passed = rows.filter((row) => row.every(({ verdict }) => verdict === "OK"));
  return metricNames([run]).filter(
    (name) =>
      passed.length > 0 &&
      passed.every(([a, b]) => name in a.metrics && a.metrics[name] === b.metrics[name]),
  );
}

/** The names of the metrics that depend on the input alone. */
export function inputMetricNames(run: Run, earlier?: Run): string[] {
  const { problem } = run.header;
  const recorded = namesOfKind(run, "input");
  if (recorded.length > 0) return recorded;
  // A run may not have recorded this, as an imported one, and a problem may measure nothing.
  const known = new Set([
    ...(problem.kind === "external" ? problem.inputMetrics : []),
    "n",
    "N",
    ...(earlier === undefined ? [] : unchangedMetrics(run, earlier)),
  ]);
  return metricNames([run]).filter((name) => known.has(name));
}

function summaryOf(name: string, values: readonly Metrics[string][]): MetricSummary {
  const numbers = values.filter((value) => typeof value === "number").sort((a, b) => a - b);
  const { length } = numbers;
  if (length === values.length) {
    const median = (numbers[(length - 1) >> 1] + numbers[length >> 1]) / 2;
    return {
      name,
      cases: length,
      mean: mean(numbers),
      min: numbers[0],
      median,
      max: numbers[length - 1],
    };
  }
  const counts = [...groupBy(values, String)]
    .map(([value, same]) => [value, same.length] as const)
    .sort((a, b) => b[1] - a[1]);
  const common = Object.fromEntries(counts.slice(0, MAX_TEXT_VALUES));
  return {
    name,
    cases: values.length,
    mean: null,
    min: null,
    median: null,
    max: null,
    values: common,
  };
}

/** The metrics that the solver reported. If the run did not record which those are, all but the input's. */
export function solverMetricSummaries(run: Run): MetricSummary[] {
  const isRecorded = run.cases.some((record) => record.metricNames?.solver !== undefined);
  const inputs = inputMetricNames(run);
  const names = isRecorded
    ? namesOfKind(run, "solver")
    : metricNames([run]).filter((name) => !inputs.includes(name));
  return names.map((name) =>
    summaryOf(
      name,
      run.cases.flatMap(({ metrics }) => metrics[name] ?? []),
    ),
  );
}
