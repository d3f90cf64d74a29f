/**
 * Places values along one side of a chart. A value that is far outside the axis, or missing, is put in
 * a lane of its own beyond the axis's end, so that it is never read as a value on the axis.
 */

import { formatNumber, formatPercent } from "../../../views/format.ts";
import type { AxisOptions } from "./axis.ts";
import { layOutAxis, rangeOf } from "./axis.ts";

export interface RulerOptions extends AxisOptions {
  /** The label of the lane for missing values. */
  noValue?: string;
  /** That lane is at the worse end: by default the low one. */
  isLowBetter?: boolean;
}

export interface Lane {
  /** Its middle, in pixels. */
  at: number;
  text: string;
}

export interface Ruler {
  /** In pixels from the low end. */
  place(value: number | null): number;
  /** −1 for a value below the axis, 1 for one above it, and otherwise 0. */
  sideOf(value: number | null): number;
  ticks: Lane[];
  lanes: Lane[];
  isLog: boolean;
  key?: string;
}

export const LANE_PIXELS = 22;

export function layOutRuler(
  values: readonly (number | null)[],
  options: RulerOptions,
  pixels: number,
  isVertical: boolean,
): Ruler {
  const known = values.filter((value): value is number => Number.isFinite(value));
  const [from, to] = rangeOf(known, options).domain;
  const sideOf = (value: number | null): number =>
    value === null ? 0 : Number(value > to) - Number(value < from);
  const format = options.isShare ? formatPercent : formatNumber;
  const worseSide = options.isLowBetter ? 1 : -1;
  // Each side's lanes, from the axis outwards.
  const [below, above] = [-1, 1].map((side) => {
    const far = known.filter((value) => sideOf(value) === side).sort((a, b) => side * (a - b));
    const sign = far[0] === far.at(-1) ? "" : side < 0 ? "≤ " : "≥ ";
    return [
      ...far.slice(0, 1).map((nearest) => sign + format(nearest)),
      ...(side === worseSide && values.includes(null) ? [options.noValue ?? "failed"] : []),
    ];
  });
  const [start, end] = [LANE_PIXELS * below.length, pixels - LANE_PIXELS * above.length];
  const { isLog, ticks, key } = layOutAxis(known, options, end - start, isVertical);
  const laneAt = (side: number, count: number): number =>
    (side < 0 ? start : end) + side * count * LANE_PIXELS;
  const warp = isLog ? Math.log : Number;
  const onAxis = (value: number): number =>
    start + ((end - start) * (warp(value) - warp(from))) / (warp(to) - warp(from));
  return {
    place(value) {
      if (value === null) return worseSide < 0 ? 0 : pixels;
      return sideOf(value) === 0 ? onAxis(value) : laneAt(sideOf(value), 1);
    },
    sideOf,
    ticks: ticks.map(({ value, text }) => ({ at: onAxis(value), text })),
    lanes: [
      ...below.map((text, at) => ({ at: laneAt(-1, at + 1), text })),
      ...above.map((text, at) => ({ at: laneAt(1, at + 1), text })),
    ],
    isLog,
    key,
  };
}
