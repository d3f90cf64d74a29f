import type { VNode } from "preact";
import type { AxisOptions } from "../chart/axis.ts";
import { Chart } from "../chart/chart.tsx";
import type { Line } from "../chart/draw.ts";
import type { Page } from "../page.ts";
import { Card } from "../parts/basics.tsx";
import { RunTag } from "../parts/run-tag.tsx";
import type { Side } from "./case-card.tsx";

const HEIGHT = 170;

const VALUES: AxisOptions = { title: "current value, and best (dashed)" };
/** The engines' own traces. */
const AXES = new Map<string, AxisOptions>([
  ["current", VALUES],
  ["temperature", { title: "temperature", isLog: true }],
  ["width", { title: "width", include: [0] }],
  ["duplicates", { title: "duplicates among the candidates", isShare: true, include: [0] }],
  ["spread", { title: "spread from the best survivor to the worst", include: [0] }],
  ["ancestor", { title: "depths back to the survivors' common ancestor", include: [0] }],
]);

function axisOf(name: string, isShare: boolean): AxisOptions {
  if (/^accepted(\.|$)/.test(name) && isShare) return { title: name, isShare, include: [0] };
  const known = AXES.get(name);
  return known === undefined || (known.isShare && !isShare) ? { title: name } : known;
}

/** One chart for each name, with a line for each run. The best value shares the chart of the current one. */
function chartsOf(sides: readonly Side[]): { y: AxisOptions; lines: Line[] }[] {
  const scores: Line[] = [];
  const named = new Map<string, Line[]>();
  for (const { run, detail } of sides) {
    const { colour } = run;
    const { trace, traces = {} } = detail.value ?? {};
    if (trace !== undefined) scores.push({ points: trace, colour, isSteps: true });
    for (const [name, points] of Object.entries(traces)) {
      const isDashed = name === "best" && Object.hasOwn(traces, "current");
      const key = isDashed ? "current" : name;
      named.set(key, [...(named.get(key) ?? []), { points, colour, isDashed }]);
    }
  }
  const charts = [...named].map(([name, lines]) => {
    const isShare = lines.every(({ points }) =>
      points.every(([, y]) => y !== null && y >= 0 && y <= 1),
    );
    const isAlone = name === "current" && !lines.some(({ isDashed }) => isDashed);
    return { y: isAlone ? { title: name } : axisOf(name, isShare), lines };
  });
  return scores.length === 0 ? charts : [{ y: { title: "best score" }, lines: scores }, ...charts];
}

/** The curves of a case, with both runs in each chart. */
export function TraceCharts({ page, sides }: { page: Page; sides: readonly Side[] }): VNode | null {
  const charts = chartsOf(sides);
  if (charts.length === 0) return null;
  return (
    <Card title="Inside the search">
      <div class="controls">
        {sides.map(({ run }) => (
          <RunTag key={run.header.id} page={page} entry={run.entry} />
        ))}
      </div>
      <div class="traces">
        {charts.map(({ y, lines }) => (
          <Chart
            key={y.title}
            x={{ title: "ms", isLog: false }}
            y={y}
            lines={lines}
            height={HEIGHT}
          />
        ))}
      </div>
    </Card>
  );
}
