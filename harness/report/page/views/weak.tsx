/** "Where am I weak?": one run against the best stored score on each seed. */

import type { VNode } from "preact";
import type { CaseRecord } from "../../../model/case.ts";
import type { CaseAgainstBest } from "../../../statistics/against-best.ts";
import { casesAgainstBest } from "../../../statistics/against-best.ts";
import { figureNames } from "../../../statistics/groups.ts";
import { weakestGroup, weakSeeds } from "../../../statistics/weakness.ts";
import { describeWeakGroup } from "../../../views/against-best.ts";
import { formatNumber, NONE, plural } from "../../../views/format.ts";
import { go } from "../address.ts";
import { byMetric } from "../chart/by-metric.ts";
import { Chart } from "../chart/chart.tsx";
import type { Figure } from "../figures/metric-rows.ts";
import { metricRows } from "../figures/metric-rows.ts";
import { formatWeakness, weakGrid, weaknessFigure } from "../figures/weakness.ts";
import type { Page, ShownRun } from "../page.ts";
import { Card, Choice, plainOptions, Remark, Sentence } from "../parts/basics.tsx";
import { RunChoice, RunTag } from "../parts/run-tag.tsx";
import { Table } from "../parts/table.tsx";
import { WeakGroups } from "./weak-groups.tsx";

const WORST_ROWS = 30;

interface Part {
  page: Page;
  run: ShownRun;
  cases: CaseAgainstBest[];
  figure: Figure;
}

function WorstCases({ page, run, cases, figure }: Part): VNode {
  const { objective } = page.catalogue;
  const bySeed = new Map(cases.map(({ record }) => [record.seed, record]));
  const rows = weakSeeds(cases, objective, figure.axis.isShare ? "relative" : "raw", run.inputNames)
    .slice(0, WORST_ROWS)
    .map(({ seed, verdict, score, best, bestRun, metrics }) => {
      const holder = page.entry(bestRun ?? undefined);
      const cells = [
        <a key="seed" href={page.caseLink(run, seed, bestRun ?? undefined)}>
          {seed}
        </a>,
        formatWeakness(figure, figure.of(bySeed.get(seed) as CaseRecord)),
        <span key="score" class={score === null ? "bad" : ""}>
          {score === null ? verdict : formatNumber(score)}
        </span>,
        formatNumber(best),
        Object.entries(metrics)
          .map(
            ([name, value]) => `${name}=${typeof value === "number" ? formatNumber(value) : value}`,
          )
          .join(" "),
        holder ? page.nameOf(holder) : NONE,
      ];
      return { key: seed, cells };
    });
  if (rows.length === 0) return <Remark text="No stored run is better on any of these seeds." />;
  return (
    <Table head={["seed", "against the best", "score", "best", "input", "best run"]} rows={rows} />
  );
}

function Findings({ page, run, cases, figure }: Part): VNode {
  const atBest = cases.filter(({ best, isBelow }) => best !== undefined && !isBelow).length;
  const records = cases.map(({ record }) => record);
  const failed = records.filter(({ score }) => score === null).length;
  const group = weakestGroup(cases, run.inputNames);
  const seeds = plural(cases.length, "seed");
  return (
    <Card title={<RunTag page={page} entry={run.entry} />}>
      {group && <Sentence kind="worse verdict" text={describeWeakGroup(group)} />}
      {failed > 0 && <Sentence kind="worse" text={`It failed on ${failed} of ${seeds}.`} />}
      <Sentence
        text={`Its mean ${figure.axis.title}: ${formatWeakness(figure, figure.meanOf(records))}. It has the best stored score on ${formatNumber(atBest)} of ${seeds}.`}
      />
    </Card>
  );
}

export function Weak({ page }: { page: Page }): VNode | null {
  const { focus: run, query } = page;
  if (run === undefined) return null;
  const cases = casesAgainstBest(run, page.bests);
  const figure = weaknessFigure(cases, page.catalogue.objective, page.scale);
  const names = [...new Set([...run.inputNames, ...figureNames([run])])];
  const first = names.find((name) => name === query.by) ?? names[0];
  const others = names.filter((name) => name !== first);
  const second =
    query.and === undefined
      ? run.inputNames.find((name) => name !== first)
      : others.find((name) => name === query.and);
  const by = second === undefined ? [first] : [first, second];
  const sets = by.map((name) => metricRows([cases.map(({ record }) => record)], name, figure));
  const grid = weakGrid(sets, figure);
  const group = grid?.rows.flatMap(({ cells }) => cells).find(({ name }) => name === query.group);
  const inGroup = new Set(group?.cases);
  const part = { page, run, cases, figure };
  return (
    <>
      <div class="controls">
        <RunChoice page={page} label="Run" value={run.header.id} choose="run" />
        <Choice
          label="By"
          options={plainOptions(names)}
          value={first}
          choose={(name) => go({ by: name, group: "" })}
        />
        <Choice
          label="and"
          options={[["-", "nothing else"], ...plainOptions(others)]}
          value={second ?? "-"}
          choose={(name) => go({ and: name, group: "" })}
        />
      </div>
      <Findings {...part} />
      <div class="columns">
        {sets.map((set) => (
          <Card key={set.metric} title={`Each seed, by ${set.metric}`}>
            <Chart {...byMetric(page, [run], set, figure)} />
          </Card>
        ))}
      </div>
      <Card title={`By ${by.join(" and ")}`}>
        <WeakGroups page={page} grid={grid} figure={figure} />
      </Card>
      <Card title={group ? `The worst cases of ${group.name}` : "The worst cases"}>
        {group && <a href={page.link({ group: "" })}>Show those of all groups</a>}
        <WorstCases {...part} cases={cases.filter(({ record }) => !group || inGroup.has(record))} />
      </Card>
    </>
  );
}
