/** The charts that have all the seeds of a run in one line. */

import type { VNode } from "preact";
import { direction } from "../../../statistics/scales.ts";
import { plural } from "../../../views/format.ts";
import { caseDot } from "../chart/by-metric.ts";
import { Chart } from "../chart/chart.tsx";
import type { Dot, Line } from "../chart/draw.ts";
import { differencesOf } from "../figures/differences.ts";
import { distributionOf } from "../figures/distribution.ts";
import { scoreFigure } from "../figures/metric-rows.ts";
import { progressOf } from "../figures/progress.ts";
import type { Page, ShownRun } from "../page.ts";
import { Card, Remark } from "../parts/basics.tsx";

interface Props {
  page: Page;
  focus: ShownRun;
}

const lineOf = ({ runs }: Page, run: ShownRun, points: Line["points"]): Line => ({
  points,
  colour: run.colour,
  isDashed: run === runs[0] && runs.length > 1,
});

const failureNote = (dots: readonly Dot[]): string | undefined =>
  dots.some(({ isFailed }) => isFailed) ? "× is a failed case." : undefined;

export function Differences({ page, focus }: Props): VNode | null {
  if (focus === page.runs[0]) return null;
  const { scale, pairs } = differencesOf(page, focus);
  const dots = pairs.map(({ cases: [, record], diff }, at) => ({
    ...caseDot(page, focus, record),
    x: at + 1,
    y: diff,
  }));
  const better = direction(scale, page.catalogue.objective) > 0 ? "plus" : "minus";
  return (
    <Card title="Each seed against the baseline">
      {dots.length === 0 ? (
        <Remark text="The two runs have no seed in common." />
      ) : (
        <Chart
          x={{ title: "seeds, the largest loss first", isLog: false }}
          y={{
            title: `difference on the ${scale} scale (${better} is better)`,
            isShare: scale === "relative" || scale === "rank",
            // One large loss can decide the comparison, so it is drawn to scale.
            include: [pairs[0].diff, pairs[pairs.length - 1].diff],
          }}
          dots={dots}
          rules={[0]}
          note={failureNote(dots)}
        />
      )}
    </Card>
  );
}

export function Distributions({ page }: { page: Page }): VNode {
  const sides = page.runs.map((run) => ({ run, points: distributionOf(run) }));
  const dots = sides.flatMap(({ run, points }) =>
    points
      .filter(({ record }) => record.score === null)
      .map(({ share, record }) => ({ ...caseDot(page, run, record), x: share, y: null })),
  );
  const lines = sides.map(({ run, points }) =>
    lineOf(
      page,
      run,
      points.map(({ share, record }) => [share, record.score]),
    ),
  );
  return (
    <Card title="Score distribution">
      <Chart
        x={{ title: "share of the seeds, the worst first", isShare: true, include: [0, 1] }}
        y={scoreFigure(page.catalogue.objective, []).axis}
        dots={dots}
        lines={lines}
        note={failureNote(dots)}
      />
    </Card>
  );
}

export function Progress({ page, focus }: Props): VNode | null {
  const { seeds, curves, usualEnd } = progressOf([...new Set([focus, ...page.runs])]);
  if (curves.size === 0) return null;
  const ends = [...curves].map(([{ colour, header }, curve]) => {
    const [x, y] = curve[curve.length - 1];
    return { x, y, colour, title: header.label };
  });
  const notDrawn = page.runs.filter((run) => !curves.has(run)).map(({ entry }) => entry.shortName);
  const notes = [
    `The mean on ${plural(seeds.length, "seed")} that ${curves.size > 1 ? "all these runs" : "the run"} passed.`,
    ...(notDrawn.length > 0 ? [`No curve on those seeds: ${notDrawn.join(", ")}.`] : []),
  ];
  return (
    <Card title="Best score over time">
      <Chart
        x={{ title: "ms", isLog: false, include: [0, usualEnd], most: 2 * usualEnd }}
        y={{ title: "mean of the best score so far", include: ends.map(({ y }) => y) }}
        dots={ends}
        lines={[...curves].map(([run, curve]) => ({ ...lineOf(page, run, curve), isSteps: true }))}
        note={notes.join(" ")}
      />
    </Card>
  );
}
