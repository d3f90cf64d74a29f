import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Page } from "../page.ts";
import { Card, Notice, TextBox } from "../parts/basics.tsx";
import { RunChoice } from "../parts/run-tag.tsx";
import { besideId } from "../selection.ts";
import { useAnswers } from "../use-answers.ts";
import type { Board } from "./boards.tsx";
import { Boards } from "./boards.tsx";
import type { Side } from "./case-card.tsx";
import { CaseCard } from "./case-card.tsx";
import { SolverPictures } from "./solver-pictures.tsx";
import { TraceCharts } from "./trace-charts.tsx";
import { WebVisualiser } from "./web-visualiser.tsx";

/** Only a judged answer is played. With none, the start would look like the run's answer. */
function useBoard({ rules }: Page, side: Side | undefined): Board[] {
  const { input, output } = side?.detail.value ?? {};
  const verdict = side?.record.verdict;
  const animation = useMemo(
    () =>
      input == null || output == null || !(verdict === "OK" || verdict === "WA")
        ? undefined
        : rules?.animate?.(input, output),
    [input, output, verdict],
  );
  return side ? [{ animation, entry: side.run.entry, verdict: side.record.verdict }] : [];
}

function Log({ side: { run, detail } }: { side: Side }): VNode {
  const log = detail.value?.log;
  return log ? (
    <Card title={`The log of ${run.header.label}`}>
      <TextBox>{log}</TextBox>
    </Card>
  ) : (
    <div />
  );
}

/** If the chosen run failed, its error comes before the boards. */
export function OneCase({ page }: { page: Page }): VNode | null {
  const {
    focus,
    query: { seed = "", web },
  } = page;
  const runs = focus === undefined ? [] : page.runs;
  const found = runs.flatMap((run) =>
    run.cases.filter((record) => record.seed === seed).map((record) => ({ run, record })),
  );
  const details = useAnswers(
    "case",
    found.map(({ run }) => ({ run: run.header.id, seed })),
    ({ run }) => page.entry(run)?.stamp,
  );
  const sides = found.map((side, at): Side => ({ ...side, detail: details[at] }));
  const boards = [...useBoard(page, sides[0]), ...useBoard(page, sides[1])];
  const opened = sides.find(({ run }) => run.header.id === web);
  const isFailed = sides.at(0)?.record.verdict !== "OK";
  const player = boards.some(({ animation }) => animation) && (
    <Boards key={seed} page={page} boards={boards} />
  );
  if (focus === undefined) return null;
  return (
    <>
      <div class="controls">
        <h2>Seed {seed}</h2>
        <RunChoice page={page} label="Run" value={focus.header.id} choose="of" />
        {page.catalogue.runs.length > 1 && (
          <RunChoice
            page={page}
            label="beside"
            value={besideId(page.address, page.catalogue)}
            choose="beside"
          />
        )}
      </div>
      {runs
        .filter((run) => !sides.some((side) => side.run === run))
        .map(({ header, pending }) => (
          <Notice
            key={header.id}
            text={`${header.label} ${pending.includes(seed) ? "has not finished" : "does not have"} seed ${seed}.`}
          />
        ))}
      {!isFailed && player}
      <div class="columns">
        {sides.map((side) => (
          <CaseCard key={`${side.run.header.id} ${seed}`} page={page} side={side} />
        ))}
      </div>
      {isFailed && player}
      {opened && <WebVisualiser page={page} side={opened} />}
      <SolverPictures key={`pictures ${seed}`} page={page} sides={sides} />
      <TraceCharts page={page} sides={sides} />
      <div class="columns">
        {sides.map((side) => (
          <Log key={`${side.run.header.id} ${seed}`} side={side} />
        ))}
      </div>
    </>
  );
}
