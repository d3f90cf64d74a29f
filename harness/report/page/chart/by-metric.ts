/** Some figure of each case, by one metric: a dot for each case, and a line through the mean of each group. */

import type { CaseRecord } from "../../../model/case.ts";
import { seedAsMetric } from "../../../model/seeds.ts";
import { figureOf, splitBy } from "../../../statistics/groups.ts";
import { mean } from "../../../statistics/scores.ts";
import { formatNumber } from "../../../views/format.ts";
import type { Page, ShownRun } from "../page.ts";
import type { Dot, Drawing, Line } from "./draw.ts";

/** A metric with at most this many values has its dots spread sideways, over this share of the gap between two. */
const SPREAD = { mostValues: 40, share: 0.6 };
const GOLDEN_RATIO = 0.618034;

const BY_METRIC_NOTE = "◆ is the mean of a group, and × a failed case.";

export function caseDot(page: Page, run: ShownRun, record: CaseRecord): Omit<Dot, "x" | "y"> {
  const { seed, score, verdict } = record;
  return {
    colour: run.colour,
    isHollow: page.runs.length > 1 && run === page.runs[0],
    title: `seed ${seed}: ${score === null ? verdict : formatNumber(score)}`,
    href: page.caseLink(run, seed),
  };
}

/** A failed case has often reported nothing. Another run's case of the same seed then says where it belongs. */
function metricReader(
  runs: readonly ShownRun[],
  metric: string,
): (record: CaseRecord) => number | string | undefined {
  const bySeed = runs.map(({ cases }) => new Map(cases.map((record) => [record.seed, record])));
  return (record) =>
    metric === "seed"
      ? seedAsMetric(record.seed)
      : figureOf([record, ...bySeed.flatMap((own) => own.get(record.seed) ?? [])], metric);
}

export function byMetric(
  page: Page,
  runs: readonly ShownRun[],
  metric: string,
  read: (record: CaseRecord) => number | null,
): Pick<Drawing, "x" | "dots" | "lines"> & { missing: number } {
  const metricOf = metricReader(runs, metric);
  const values = [
    ...new Set(runs.flatMap(({ cases }) => cases.flatMap((record) => metricOf(record) ?? []))),
  ];
  const numbers = values.filter((value) => typeof value === "number").sort((a, b) => a - b);
  const names = numbers.length < values.length ? values.map(String).sort() : undefined;
  const places = new Map(names?.map((name, at) => [name, at]));
  const placeOf = (record: CaseRecord): number =>
    places.get(String(metricOf(record))) ?? Number(metricOf(record));
  const gap =
    names || numbers.length < 2
      ? 1
      : Math.min(...numbers.slice(1, SPREAD.mostValues).map((value, at) => value - numbers[at]));
  const spread = values.length > SPREAD.mostValues ? 0 : SPREAD.share * gap;
  const [dots, lines]: [Dot[], Line[]] = [[], []];
  let missing = 0;
  runs.forEach((run, side) => {
    const cases = run.cases.filter((record) => metricOf(record) !== undefined);
    missing += run.cases.length - cases.length;
    const shift = (share: number): number => spread * ((side + share) / runs.length - 0.5);
    cases.forEach((record, at) => {
      dots.push({
        ...caseDot(page, run, record),
        x: placeOf(record) + shift(((at + 1) * GOLDEN_RATIO) % 1),
        y: read(record),
      });
    });
    const valued = cases.filter((record) => read(record) !== null);
    const points = [...splitBy(valued, metric, metricOf).values()]
      .map(
        (group) =>
          [
            mean(group.map(placeOf)) + shift(0.5),
            mean(group.map((record) => read(record) ?? 0)),
          ] as const,
      )
      .sort((a, b) => a[0] - b[0]);
    lines.push({
      points,
      colour: run.colour,
      shape: "means",
      isDashed: runs.length > 1 && side === 0,
    });
  });
  const isWhole = numbers.every(Number.isInteger);
  return {
    x: { title: metric, names, isWhole, ...(spread > 0 && { isLog: false, labelled: numbers }) },
    dots,
    lines,
    missing,
  };
}

export function byMetricNote(metric: string, missing: number): string {
  return `${BY_METRIC_NOTE}${missing > 0 ? ` Left out: ${formatNumber(missing)} with no value of ${metric}.` : ""}`;
}
