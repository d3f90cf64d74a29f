import type { VNode } from "preact";
import type { Comparison } from "../../../statistics/compare.ts";
import { comparisonRows, comparisonTitle } from "../../../views/comparison.ts";
import type { ComparedSet } from "../figures/comparisons.ts";
import type { Page } from "../page.ts";
import { Card } from "../parts/basics.tsx";
import { RunTag } from "../parts/run-tag.tsx";
import { Table } from "../parts/table.tsx";

/** The 95% interval and the mean, beside a line at zero. `ends` is the range of the whole column. */
function Interval({
  comparison: { ci, meanDiff },
  colour,
  ends,
}: {
  comparison: Comparison;
  colour: string;
  ends: number[];
}): VNode | null {
  if (!ci.every(Number.isFinite)) return null;
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const at = (value: number): string =>
    `${high === low ? 50 : 4 + (92 * (value - low)) / (high - low)}%`;
  return (
    <svg class="interval" role="img" aria-label="The interval, beside zero">
      <line x1={at(0)} x2={at(0)} y1="0" y2="100%" stroke="currentColor" />
      <line x1={at(ci[0])} x2={at(ci[1])} y1="50%" y2="50%" stroke={colour} stroke-width="3" />
      <circle cx={at(meanDiff)} cy="50%" r="5" fill={colour} />
    </svg>
  );
}

export function Comparisons({
  page,
  runs,
  comparisons,
}: ComparedSet & { page: Page }): VNode | null {
  if (comparisons.every(({ pairs }) => pairs === 0)) return null;
  const [[, pairs, ...head], ...texts] = comparisonRows(runs, comparisons);
  const ends = [0, ...comparisons.flatMap(({ ci }) => ci.filter(Number.isFinite))];
  const rows = texts.map(([, count, difference, ...rest], at) => {
    const { entry, colour } = runs[at + 1];
    const bar = <Interval comparison={comparisons[at]} colour={colour} ends={ends} />;
    return {
      key: entry.id,
      cells: [<RunTag key="name" page={page} entry={entry} />, difference, bar, ...rest, count],
    };
  });
  return (
    <Card title={comparisonTitle(runs, comparisons)}>
      <Table head={["run", head[0], "", ...head.slice(1), pairs]} rows={rows} />
    </Card>
  );
}
