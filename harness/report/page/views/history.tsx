import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { direction } from "../../../statistics/scales.ts";
import { formatNumber } from "../../../views/format.ts";
import { describeScale, formatOnScale } from "../../../views/scale.ts";
import type { ChangeData, RunEntry } from "../../data.ts";
import { HISTORY_ROWS, isReal } from "../../data.ts";
import { Chart } from "../chart/chart.tsx";
import type { Dot } from "../chart/draw.ts";
import { colourOf } from "../names.ts";
import type { Page } from "../page.ts";
import { Card, Notice, Remark } from "../parts/basics.tsx";
import { RunChoice, RunTag } from "../parts/run-tag.tsx";
import { showing } from "../selection.ts";
import { useAnswer } from "../use-answers.ts";
import { SourceDiff } from "./source-diff.tsx";

/** Only runs with the limit of the chosen one, or else the usual limit, are drawn as equals. */
function HistoryChart({ page, chosen }: { page: Page; chosen: RunEntry | undefined }): VNode {
  const { runs, usualLimit, objective } = page.catalogue;
  const limit = chosen?.marks.length === 0 ? chosen.limit : usualLimit;
  const equals = runs.filter((run) => isReal(run, limit));
  const scale = equals.at(-1)?.rating?.scale ?? "relative";
  const ratingOf = (run: RunEntry): number | null =>
    isReal(run, limit) && run.rating?.scale === scale ? run.rating.value : null;
  const dots = runs.map(
    (run): Dot => ({
      x: run.number,
      y: ratingOf(run),
      colour: colourOf(run),
      isHollow: Object.keys(run.failures).length > 0,
      isLarge: run === chosen,
      title: [page.nameOf(run), ...run.marks].join("\n"),
      href: page.link({ to: run.id, from: "" }),
    }),
  );
  const points: [number, number][] = [];
  for (const { x, y } of dots)
    if (
      y !== null &&
      (points.length === 0 || direction(scale, objective) * (y - points[points.length - 1][1]) > 0)
    )
      points.push([x, y]);
  const record = points.slice(-1).map(([, best]) => best);
  const end = record.map((best): [number, number] => [runs[runs.length - 1].number, best]);
  return (
    <Chart
      x={{ title: "number of the run", isLog: false }}
      y={{
        title: `rating, on the ${describeScale(scale, objective)}`,
        isShare: scale === "relative" || scale === "rank",
        include: record,
      }}
      dots={dots}
      lines={[{ points: [...points, ...end], colour: "var(--quiet)", shape: "steps" }]}
      note={`The line is the best so far, at the limit ${limit}. A hollow dot has failed cases. × is a run that is unfinished, or cannot be compared.`}
    />
  );
}

function Details({
  page,
  entry,
  change,
}: {
  page: Page;
  entry: RunEntry;
  change: ChangeData | undefined;
}): VNode {
  const { address, catalogue, query } = page;
  const from = query.from ?? change?.from;
  const compared = from === undefined ? [entry.id] : [from, entry.id];
  return (
    <div class="details">
      <div class="controls">
        <a
          class="chip"
          href={page.link({ ...showing(compared, address, catalogue), run: "" }, "overview")}
        >
          Compare
        </a>
        <a class="chip" href={page.link({ run: entry.id }, "weak")}>
          Where is it weak?
        </a>
        <RunChoice page={page} label="Changes from" value={from} choose="from" />
      </div>
      {from !== undefined && <SourceDiff page={page} from={from} to={entry.id} />}
    </div>
  );
}

function RunRow({
  page,
  entry,
  change,
}: {
  page: Page;
  entry: RunEntry;
  change: ChangeData | undefined;
}): VNode {
  const isChosen = entry.id === page.query.to;
  const row = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    // The list opens at its top. Only a choice of another run brings its row into view.
    if (isChosen && entry !== page.catalogue.runs.at(-1))
      row.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
  }, [isChosen]);
  const { rating, number, id } = entry;
  const before = page.entry(change?.from);
  const against =
    before === undefined
      ? `run ${change?.from}`
      : before.number === number - 1
        ? "the run before"
        : page.nameOf(before);
  const isEqual = isReal(entry, page.catalogue.usualLimit);
  return (
    <li ref={row} aria-current={isChosen}>
      <a class="run" href={page.link({ to: id, from: "" })}>
        <RunTag page={page} entry={entry} />
        <span class="standing">
          {rating && isEqual && <b>{formatOnScale(rating.value, rating.scale)}</b>}
          <small>
            no. {formatNumber(number)} · {id}
          </small>
        </span>
      </a>
      {change && (
        <>
          <Remark text={`Against ${against}: ${change.edits}`} />
          <p class="gain">
            {change.outcome?.[0] ?? "no judged case in common"}{" "}
            <span class="remark">{change.outcome?.[1]}</span>
          </p>
        </>
      )}
      {isChosen && <Details page={page} entry={entry} change={change} />}
    </li>
  );
}

export function History({ page }: { page: Page }): VNode {
  const { problem, runs: oldestFirst } = page.catalogue;
  const runs = oldestFirst.toReversed();
  const place = runs.findIndex(({ id }) => id === page.query.to);
  const number = Math.floor(Math.max(0, place) / HISTORY_ROWS);
  const first = number * HISTORY_ROWS;
  const changes = useAnswer("changes", { problem: problem ?? "", page: String(number) });
  const turn = (title: string, at: number): VNode | false =>
    at >= 0 &&
    at < runs.length && (
      <a class="chip" href={page.link({ to: runs[at].id, from: "" })}>
        {title}
      </a>
    );
  return (
    <div class="history">
      <Card title="Each run's rating">
        <HistoryChart page={page} chosen={runs[place]} />
        <Remark text="The rating is that of `seedbed list`: it allows for each run's seeds, and leaves out sweeps and tunings. A gain is on the seeds that two runs share." />
      </Card>
      <Card title="What changed, and what that gained">
        {place < 0 && <Notice text={`${problem} has no run "${page.query.to}".`} />}
        {changes.fault !== undefined && (
          <Notice text={`Cannot show the changes: ${changes.fault}`} />
        )}
        <ol>
          {runs.slice(first, first + HISTORY_ROWS).map((entry) => (
            <RunRow key={entry.id} page={page} entry={entry} change={changes.value?.[entry.id]} />
          ))}
        </ol>
        <div class="controls">
          {turn("← Newer", first - HISTORY_ROWS)}
          {turn("Older →", first + HISTORY_ROWS)}
        </div>
      </Card>
    </div>
  );
}
