import type { VNode } from "preact";
import { direction } from "../../../statistics/scales.ts";
import { describeScale, formatOnScale } from "../../../views/scale.ts";
import type { RunEntry } from "../../data.ts";
import { HISTORY_ROWS } from "../../data.ts";
import { Chart } from "../chart/chart.tsx";
import type { Dot } from "../chart/draw.ts";
import { historyPage, historyRows } from "../figures/history-rows.ts";
import { colourOf } from "../names.ts";
import type { Page } from "../page.ts";
import { Card, Notice } from "../parts/basics.tsx";
import { BestRun } from "../parts/best-run.tsx";
import { faultOf, useAnswers } from "../use-answers.ts";
import { RunRow } from "./history-row.tsx";

/** The changes of so many of the newest blocks follow every case. Older ones wait for the next run. */
const LIVE_BLOCKS = 2;

function HistoryChart({
  page,
  rows,
  scale,
  limit,
}: { page: Page } & ReturnType<typeof historyRows>): VNode {
  const { objective } = page.catalogue;
  const sign = direction(scale, objective);
  const dots = rows.map(
    ({ entry, rating }): Dot => ({
      x: entry.number,
      y: rating,
      colour: colourOf(entry),
      isHollow: Object.keys(entry.failures).length > 0,
      isLarge: entry.id === page.chosenId,
      title: [page.nameOf(entry), ...entry.marks].join("\n"),
      href: page.link({ to: entry.id, from: "" }),
    }),
  );
  const records: [number, number][] = [];
  for (const { x, y } of dots)
    if (y !== null && (records.length === 0 || sign * (y - records[records.length - 1][1]) > 0))
      records.push([x, y]);
  const record = records.slice(-1).map(([, best]) => best);
  const end = record.map((best): [number, number] => [dots[dots.length - 1].x, best]);
  return (
    <Chart
      x={{ title: "number of the run", isLog: false }}
      y={{
        title: `rating, on the ${describeScale(scale, objective)}`,
        isShare: scale === "relative" || scale === "rank",
        isLowBetter: sign < 0,
        noValue: "none",
        include: record,
      }}
      dots={dots}
      lines={[{ points: [...records, ...end], colour: "var(--quiet)", isSteps: true }]}
      note={`\`seedbed list\` ranks by this rating. The limit is ${limit}. The line is the best so far. A ring has failed cases. × is a run that cannot be compared with the others.`}
    />
  );
}

export function History({ page }: { page: Page }): VNode {
  const { catalogue, chosenId, query } = page;
  const { problem, runs } = catalogue;
  const placeOf = (id: string | undefined): number => runs.findIndex((run) => run.id === id);
  const newest = runs.length - 1;
  const [pinned, chosen] = [query.pin, chosenId].map((id) =>
    placeOf(id) < 0 ? newest : placeOf(id),
  );
  const figures = historyRows(catalogue, runs[chosen]);
  const { start, end } = historyPage(runs.length, pinned, chosen);
  const blockOf = (place: number): number => Math.floor(place / HISTORY_ROWS);
  const blocks = useAnswers(
    "changes",
    Array.from({ length: blockOf(end - 1) - blockOf(start) + 1 }, (_, at) => ({
      problem: problem ?? "",
      block: String(blockOf(start) + at),
    })),
    ({ block }) => (blockOf(newest) - Number(block) < LIVE_BLOCKS ? undefined : `${runs.length}`),
  );
  const changes = Object.assign({}, ...blocks.map(({ value }) => value));
  const fault = faultOf(blocks);
  const turn = (title: string, run: RunEntry | undefined): VNode | undefined =>
    run && (
      <a class="chip" href={page.link({ to: run.id, from: "" })}>
        {title}
      </a>
    );
  return (
    <div class="history">
      <Card title="Each run's rating">
        <BestRun page={page} />
        <HistoryChart page={page} {...figures} />
      </Card>
      <Card title="What changed, and what that gained">
        {placeOf(chosenId) < 0 && <Notice text={`${problem} has no run "${chosenId}".`} />}
        {fault !== undefined && <Notice text={`Cannot show the changes: ${fault}`} />}
        <ol>
          {figures.rows
            .slice(start, end)
            .reverse()
            .map(({ entry, rating }) => (
              <RunRow
                key={entry.id}
                page={page}
                entry={entry}
                rating={rating === null ? "" : formatOnScale(rating, figures.scale)}
                change={changes[entry.id]}
              />
            ))}
        </ol>
        <div class="controls">
          {turn("← Newer", runs[end + HISTORY_ROWS - 1])}
          {turn("Older →", runs[start - 1])}
        </div>
      </Card>
    </div>
  );
}
