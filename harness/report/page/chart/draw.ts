/** Draws dots and lines with Observable Plot. */

import * as Plot from "@observablehq/plot";
import type { AxisOptions } from "./axis.ts";
import { widthOf } from "./axis.ts";
import type { Ruler, RulerOptions } from "./ruler.ts";
import { LANE_PIXELS, layOutRuler } from "./ruler.ts";

export interface Dot {
  x: number;
  /** Null if it has no value on this axis. */
  y: number | null;
  colour: string;
  title: string;
  href?: string;
  /** It is a cross, as is a dot with no value. */
  isFailed?: boolean;
  isHollow?: boolean;
  isLarge?: boolean;
}

export interface Line {
  /** A null leaves a gap. */
  points: readonly (readonly [number, number | null])[];
  colour: string;
  isDashed?: boolean;
  isSteps?: boolean;
}

export interface Drawing {
  x: AxisOptions;
  y: RulerOptions;
  dots?: readonly Dot[];
  /** Diamonds. They are always inside the axis, and a click goes through them. */
  means?: readonly (Dot & { y: number })[];
  lines?: readonly Line[];
  /** Dashed lines across the chart, at these values of y. */
  rules?: readonly number[];
  /** A shaded range of x. */
  band?: readonly [number, number];
  height?: number;
}

export const DEFAULT_HEIGHT = 260;
const INSET = LANE_PIXELS / 2;
const MARGINS = { top: 4, bottom: 24 };
const MANY_DOTS = 400;

const isCross = ({ isFailed, y }: Dot): boolean => isFailed === true || y === null;

function dotMarks({ dots = [], means = [] }: Drawing, x: Ruler, y: Ruler): Plot.Markish {
  const isCrowded = dots.length > MANY_DOTS;
  const isOutside = (dot: Dot): boolean => x.sideOf(dot.x) !== 0 || y.sideOf(dot.y) !== 0;
  const shared = {
    x: (dot: Dot) => x.place(dot.x),
    y: (dot: Dot) => y.place(dot.y),
    stroke: "colour",
    title: "title",
    href: "href",
    sort: null,
  };
  return [
    Plot.dot(
      dots.filter((dot) => !isCross(dot)),
      {
        ...shared,
        className: "dots",
        symbol: (dot: Dot) => (isOutside(dot) ? "triangle" : "circle"),
        rotate: (dot: Dot) => (y.sideOf(dot.y) < 0 ? 180 : 90 * x.sideOf(dot.x)),
        r: (dot: Dot) => (dot.isLarge ? 6 : isOutside(dot) ? 4 : isCrowded ? 1.7 : 3.2),
        fill: "colour",
        fillOpacity: (dot: Dot) => (dot.isHollow ? 0.01 : isCrowded ? 0.4 : 0.65),
        strokeWidth: (dot: Dot) => (dot.isLarge ? 2 : 1),
        strokeOpacity: isCrowded ? 0.5 : 1,
      },
    ),
    Plot.dot(dots.filter(isCross), {
      ...shared,
      className: "crosses",
      symbol: "times",
      r: (dot: Dot) => (dot.isLarge ? 7 : 4),
      strokeWidth: 2,
    }),
    Plot.dot(means, {
      ...shared,
      className: "means",
      symbol: "diamond",
      r: 5.5,
      fill: "colour",
      fillOpacity: 0.6,
      stroke: "currentColor",
      pointerEvents: "none",
    }),
  ];
}

function lineMark({ points, colour, isDashed, isSteps }: Line, x: Ruler, y: Ruler): Plot.Markish {
  const placed = points.map(([across, up]) => [
    x.place(across),
    up === null ? Number.NaN : y.place(up),
  ]);
  if (placed.length === 1) return Plot.dot(placed, { fill: colour, pointerEvents: "none" });
  return Plot.line(placed, {
    stroke: colour,
    strokeWidth: 2,
    strokeDasharray: isDashed ? "6 4" : undefined,
    curve: isSteps ? "step-after" : "linear",
    pointerEvents: "none",
  });
}

function backMarks({ rules = [], band }: Drawing, x: Ruler, y: Ruler): Plot.Markish {
  const shade = { fill: "currentColor", fillOpacity: 0.08 };
  const ends = ({ lanes }: Ruler): number[][] => lanes.map(({ at }) => [at - INSET, at + INSET]);
  return [
    Plot.axisX(x.ticks, { x: "at", text: "text", label: null, className: "across" }),
    Plot.axisY([...y.ticks, ...y.lanes], { y: "at", text: "text", label: null, className: "up" }),
    Plot.gridY(y.ticks, { y: "at" }),
    Plot.rect([...ends(x), ...(band ? [band.map(x.place)] : [])], { x1: "0", x2: "1", ...shade }),
    Plot.rect(ends(y), { y1: "0", y2: "1", ...shade }),
    Plot.ruleY(rules.map(y.place), { strokeDasharray: "3 3" }),
  ];
}

function layOut(
  { dots = [], means = [], lines = [], rules = [], ...options }: Drawing,
  width: number,
  height: number,
): { x: Ruler; y: Ruler; left: number; right: number } {
  const points = lines.flatMap((line) => line.points.filter(([, up]) => up !== null));
  const y = layOutRuler(
    [...dots.map((dot) => dot.y), ...points.map(([, up]) => up)],
    { ...options.y, include: [...(options.y.include ?? []), ...rules, ...means.map(({ y }) => y)] },
    height,
    true,
  );
  const across = [...dots.map(({ x }) => x), ...points.map(([x]) => x)];
  const layOutX = (margins: number): Ruler =>
    layOutRuler(across, options.x, width - margins, false);
  const labels = widthOf([...y.ticks, ...y.lanes]) + 16;
  // The labels at the ends of the x axis reach beyond it, by half their width.
  const overhang = widthOf(layOutX(labels).ticks) / 2;
  const [left, right] = [Math.max(labels, overhang), Math.max(4, overhang)];
  return { x: layOutX(left + right), y, left, right };
}

/** `notes` say what the picture alone does not. */
export function draw(drawing: Drawing, width: number): { picture: Element; notes: string[] } {
  const { lines = [], height = DEFAULT_HEIGHT } = drawing;
  const room = { x: width - 2 * INSET, y: height - MARGINS.top - MARGINS.bottom - 2 * INSET };
  const { x, y, left, right } = layOut(drawing, room.x, room.y);
  const picture = Plot.plot({
    width,
    height,
    marginLeft: left,
    marginRight: right,
    marginTop: MARGINS.top,
    marginBottom: MARGINS.bottom,
    style: { fontSize: "12px" },
    x: { type: "linear", domain: [0, room.x - left - right], inset: INSET },
    y: { type: "linear", domain: [0, room.y], inset: INSET },
    color: { type: "identity" },
    symbol: { type: "identity" },
    opacity: { type: "identity" },
    r: { type: "identity" },
    marks: [
      backMarks(drawing, x, y),
      lines.map((line) => lineMark(line, x, y)),
      dotMarks(drawing, x, y),
    ],
  });
  const notes = [
    x.key,
    (x.isLog || y.isLog) &&
      `The ${x.isLog && y.isLog ? "axes are" : `${x.isLog ? "horizontal" : "vertical"} axis is`} logarithmic.`,
    x.lanes.length > 0 &&
      `The grey strip at the side is outside the axis: ${x.lanes.map(({ text }) => text).join(" and ")}.`,
  ];
  return { picture, notes: notes.filter((note) => typeof note === "string") };
}
