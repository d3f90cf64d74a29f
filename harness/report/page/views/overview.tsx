import type { VNode } from "preact";
import { byAge } from "../../../model/run.ts";
import { rank } from "../../../statistics/rank-runs.ts";
import { comparisonWarnings } from "../../../views/comparison.ts";
import { SET_THE_SCALE } from "../../../views/scale.ts";
import { summaryRows } from "../../../views/summary-rows.ts";
import { warningsOf } from "../../../views/warnings.ts";
import { comparedSets, isEqualOf } from "../figures/comparisons.ts";
import type { Page, ShownRun } from "../page.ts";
import { Card, Notice, Remark, Remarks, Sentence } from "../parts/basics.tsx";
import { BestRun } from "../parts/best-run.tsx";
import { RunTag } from "../parts/run-tag.tsx";
import type { Row } from "../parts/table.tsx";
import { Table } from "../parts/table.tsx";
import { Comparisons } from "./comparisons.tsx";
import { Verdicts } from "./verdicts.tsx";

/** The terminal's table, with the figures that decide first, since a phone shows only those. */
function summaryOf(
  page: Page,
  runs: readonly ShownRun[],
): { head: string[]; rows: Row[]; notes: string[] } {
  const { head, rows, notes } = summaryRows(runs, { scale: page.scale, bests: page.bests });
  const [id, , cases, total, mean, worst, share, wins, failed, ...usage] = head.keys();
  const deciding = page.scale === "raw" || page.scale === "log" ? [mean, share] : [share, mean];
  const order = [...deciding, failed, cases, wins, total, worst, ...usage, id];
  const cellsOf = (row: string[], { header, entry }: ShownRun): Row["cells"] => [
    <RunTag key="name" page={page} entry={entry} />,
    ...order.map((column) =>
      column === failed && row[column] !== "0" ? (
        <a
          key="failed"
          class="bad"
          href={page.link({ show: "failures", only: header.id, where: "", page: "" }, "cases")}
        >
          {row[column]}
        </a>
      ) : (
        row[column]
      ),
    ),
  ];
  return {
    head: ["run", ...order.map((column) => (column === id ? "id" : head[column]))],
    rows: rows.map((row, at) => ({ key: row[id], cells: cellsOf(row, runs[at]) })),
    notes,
  };
}

function Ranking({ page, runs }: { page: Page; runs: readonly ShownRun[] }): VNode {
  const oldestFirst = runs.toSorted((a, b) => byAge(a.header, b.header));
  const { ranked, needsScale } = rank(oldestFirst, { scale: page.scale });
  const { head, rows, notes } = summaryOf(page, [
    ...new Set([...ranked.map(({ run }) => run as ShownRun), ...runs]),
  ]);
  return (
    <Card
      title={
        runs.length === 1 ? "Baseline" : `Ranking, ${needsScale ? "undecided" : "the best first"}`
      }
    >
      <Table head={head} rows={rows} />
      <Remarks lines={needsScale ? [SET_THE_SCALE, ...notes] : notes} />
    </Card>
  );
}

function Unranked({ page, runs }: { page: Page; runs: readonly ShownRun[] }): VNode {
  const own = runs.map((run) => summaryOf(page, [run]));
  return (
    <Card title="Not ranked with the baseline">
      <Table head={own[0].head} rows={own.flatMap(({ rows }) => rows)} />
      <Remark text="These runs are unfinished or excluded, or have other seeds, limits or judges than the baseline. Each run's figures are on its own seeds." />
    </Card>
  );
}

export function Overview({ page }: { page: Page }): VNode | null {
  const [baseline, ...others] = page.runs;
  if (baseline === undefined) return null;
  const equals = others.filter((run) => isEqualOf(baseline, run));
  const apart = others.filter((run) => !equals.includes(run));
  const sets = comparedSets(page);
  const warnings = new Set([
    ...(page.scale === undefined || page.scale === page.scaleFor(page.runs)
      ? []
      : [
          `the ${page.scale} scale has no meaning for some of these scores, so the ${page.scaleFor(page.runs)} scale is used.`,
        ]),
    ...sets.flatMap(({ runs, comparisons }) => comparisonWarnings(runs, comparisons)),
    ...warningsOf(page.runs),
  ]);
  return (
    <>
      <section class="card">
        <Verdicts page={page} sets={sets} />
        {others.length === 0 && (
          <Sentence text="Only one run is shown, so there is nothing to compare." />
        )}
        {page.catalogue.runs.length > 1 && <BestRun page={page} />}
      </section>
      <Ranking page={page} runs={[baseline, ...equals]} />
      {apart.length > 0 && <Unranked page={page} runs={apart} />}
      {sets.map((set) => (
        <Comparisons key={set.runs[1].header.id} page={page} {...set} />
      ))}
      {warnings.size > 0 && (
        <Card title="Warnings">
          {[...warnings].map((text) => (
            <Notice key={text} text={page.withNames(text)} />
          ))}
        </Card>
      )}
    </>
  );
}
