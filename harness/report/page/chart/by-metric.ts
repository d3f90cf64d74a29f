/** Draws the rows of a metric: a dot for each case, and a line through the mean of each row. */

import type { CaseRecord } from "../../../model/case.ts";
import { mean } from "../../../statistics/scores.ts";
import { formatNumber, plural } from "../../../views/format.ts";
import type { Figure, MetricRows } from "../figures/metric-rows.ts";
import type { Page, ShownRun } from "../page.ts";
import type { Dot, Drawing } from "./draw.ts";

/** A metric with at most this many values has its dots spread sideways, over this share of the gap between two. */
const SPREAD = { mostValues: 40, share: 0.6 };
const GOLDEN_RATIO = 0.618034;

export function caseDot(page: Page, run: ShownRun, record: CaseRecord): Omit<Dot, "x" | "y"> {
  const { seed, score, verdict } = record;
  return {
    colour: run.colour,
    isFailed: score === null,
    isHollow: page.runs.length > 1 && run === page.runs[0],
    title: `seed ${seed}: ${score === null ? verdict : formatNumber(score)}`,
    href: page.caseLink(run, seed),
  };
}

/** Where each value of a metric is on the axis, and how wide its dots may spread. */
function placesOf(
  metric: string,
  values: readonly (number | string)[],
): { x: Drawing["x"]; placeOf(value: number | string | undefined): number; spread: number } {
  const numbers = values.filter((value) => typeof value === "number").sort((a, b) => a - b);
  const names = numbers.length < values.length ? values.map(String).sort() : undefined;
  const places = new Map(names?.map((name, at) => [name, at]));
  const gaps = numbers.slice(1, SPREAD.mostValues).map((value, at) => value - numbers[at]);
  const gap = names || gaps.length === 0 ? 1 : Math.min(...gaps);
  const spread = values.length > SPREAD.mostValues ? 0 : SPREAD.share * gap;
  const isWhole = numbers.every(Number.isInteger);
  return {
    x: { title: metric, names, isWhole, ...(spread > 0 && { isLog: false, labelled: numbers }) },
    placeOf: (value) => places.get(String(value)) ?? Number(value),
    spread,
  };
}

/** `runs` are those that the rows were made of. */
export function byMetric(
  page: Page,
  runs: readonly ShownRun[],
  { metric, metricOf, rows }: MetricRows,
  figure: Figure,
): Drawing & { note: string } {
  const all = rows.flatMap(({ cells }) => cells.flatMap(({ cases }) => cases));
  const values = all.flatMap((record) => metricOf(record) ?? []);
  const { x, placeOf, spread } = placesOf(metric, [...new Set(values)]);
  const sides = runs.map((run, side) => {
    const shift = (share: number): number => spread * ((side + share) / runs.length - 0.5);
    const own = rows
      .map(({ label, cells }) => ({ label, ...cells[side] }))
      .filter(({ cases }) => cases.length > 0 && metricOf(cases[0]) !== undefined);
    const dots = own
      .flatMap(({ cases }) => cases)
      .map((record, at) => ({
        ...caseDot(page, run, record),
        x: placeOf(metricOf(record)) + shift(((at + 1) * GOLDEN_RATIO) % 1),
        y: figure.of(record),
      }));
    const means = own
      .map(({ label, cases, mean: y }) => ({
        x: mean(cases.map((record) => placeOf(metricOf(record)))) + shift(0.5),
        y,
        colour: run.colour,
        title: label,
      }))
      .sort((a, b) => a.x - b.x);
    const points = means.map((each) => [each.x, each.y] as const);
    const line = { points, colour: run.colour, isDashed: runs.length > 1 && side === 0 };
    return { dots, means, line };
  });
  const means = sides.flatMap((side) => side.means);
  const valued = means.flatMap(({ y, ...rest }) => (y === null ? [] : { ...rest, y }));
  const dots = sides.flatMap((side) => side.dots);
  const notes = [
    "◆ is the mean of a group.",
    dots.some(({ isFailed }) => isFailed) && `× is a failed case. ${figure.failureNote}`.trim(),
    values.length < all.length &&
      `Not drawn: ${plural(all.length - values.length, "case")} with no value of ${metric}.`,
  ];
  return {
    x,
    y: figure.axis,
    dots,
    means: valued,
    lines: sides.map(({ line }) => line),
    note: notes.filter(Boolean).join(" "),
  };
}
