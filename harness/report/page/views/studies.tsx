import type { VNode } from "preact";
import type { SweepData } from "../../data.ts";
import { studyTitleOf, timeOf } from "../names.ts";
import type { Page } from "../page.ts";
import type { Option } from "../parts/basics.tsx";
import { Card, Choice, Notice, Remark, Remarks, Sentence } from "../parts/basics.tsx";
import { Table } from "../parts/table.tsx";
import { useAnswer } from "../use-answers.ts";
import { Tuning } from "./tuning.tsx";

function Matrix({ title, limits, rows }: SweepData["matrices"][number]): VNode {
  return (
    <Table
      head={[title, ...limits]}
      rows={rows.map(({ setting, cells }) => ({
        key: setting,
        cells: [setting, ...cells.map(({ text }) => text)],
        shades: cells.map(({ merit }) => merit),
      }))}
    />
  );
}

/** The first matrix is of all seeds, and its first recommendation is the answer. */
function Sweep({ sweep: { matrices, lines } }: { sweep: SweepData }): VNode {
  return (
    <>
      {matrices.map((matrix, at) => (
        <div key={matrix.title} class="stack sweep">
          {at > 0 && <h3>Only the seeds with {matrix.title}</h3>}
          {matrix.recommendations.map((text, place) => (
            <Sentence key={text} text={text} kind={at + place === 0 ? "verdict" : ""} />
          ))}
          <Matrix {...matrix} />
          {at === 0 && <Remarks lines={lines} />}
        </div>
      ))}
    </>
  );
}

export function Studies({ page }: { page: Page }): VNode {
  const { studies } = page.catalogue;
  const entry = studies.find(({ id }) => id === page.chosenId);
  const { value, fault } = useAnswer("study", entry ? { study: entry.id } : null, entry?.stamp);
  const options = studies
    .toReversed()
    .map((each): Option => [each.id, `${studyTitleOf(each)} · ${timeOf(each)} · ${each.id}`]);
  return (
    <>
      <div class="controls">
        <Choice
          label={`Show (of ${studies.length})`}
          options={options}
          value={entry?.id ?? ""}
          choose="study"
        />
      </div>
      {entry === undefined ? (
        <Notice text={`There is no sweep or tuning "${page.chosenId}" of this problem.`} />
      ) : (
        <Card title={studyTitleOf(entry)}>
          {value === undefined &&
            (fault === undefined ? (
              <Remark text="Loading…" />
            ) : (
              <Notice text={`Cannot show it: ${fault}`} />
            ))}
          {value?.complete === false && (
            <Notice
              text={`It is not finished, so this may still change. If it has stopped: \`seedbed resume ${entry.id}\``}
            />
          )}
          {value?.kind === "sweep" && <Sweep sweep={value} />}
          {value?.kind === "tune" && <Tuning tuning={value} id={entry.id} />}
          <Remark text={`${timeOf(entry)} · seeds ${entry.seeds} · ${entry.id}`} />
        </Card>
      )}
    </>
  );
}
