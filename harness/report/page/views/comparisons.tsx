import type { VNode } from "preact";
import { byAge } from "../../../model/run.ts";
import type { Comparison } from "../../../statistics/compare.ts";
import { Duel, isDuel } from "../../../statistics/duel.ts";
import { comparisonRows, comparisonTitle, sentence } from "../../../views/comparison.ts";
import type { Page, ShownRun } from "../page.ts";
import { Card, Remark, Sentence } from "../parts/basics.tsx";
import { RunTag } from "../parts/run-tag.tsx";
import { Table } from "../parts/table.tsx";

interface Props {
  page: Page;
  /** The first is the baseline. */
  runs: readonly ShownRun[];
  comparisons: readonly Comparison[];
}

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

/** The two runs of `--until-decided` stopped when they were decided, so that test's verdict is the one that holds. */
function Duels({ page, runs }: Omit<Props, "comparisons">): VNode {
  const pairs = runs
    .toSorted((a, b) => byAge(a.header, b.header))
    .map((_, at, sorted) => sorted.slice(at, at + 2))
    .filter(isDuel);
  return (
    <>
      {pairs.map((pair) => {
        const result = new Duel(
          pair,
          page.query.scale === undefined
            ? (pair[0].header.untilDecided?.scale ?? page.scale)
            : page.scale,
        ).result();
        return (
          <Sentence
            key={result.run}
            kind={result.conclusion}
            text={`By --until-decided: ${sentence(pair, result)}`}
          />
        );
      })}
    </>
  );
}

export function Comparisons({ page, runs, comparisons }: Props): VNode {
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
      <Duels page={page} runs={runs} />
      {comparisons.map((each) => (
        <Sentence key={each.run} text={sentence(runs, each)} kind={each.conclusion} />
      ))}
      <Table head={["run", head[0], "", ...head.slice(1), pairs]} rows={rows} />
      {runs.some(
        ({ pending, header }) => pending.length > 0 && header.untilDecided === undefined,
      ) && <Remark text="A run is not finished, so this may still change." />}
    </Card>
  );
}
