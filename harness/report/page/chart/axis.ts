/** Chooses an axis's range and labels, so that it can be read for any size of value. */

import { formatNumber } from "../../../views/format.ts";

export interface AxisOptions {
  title: string;
  isShare?: boolean;
  /** Whether only whole numbers get labels. By default, if all the values are whole. */
  isWhole?: boolean;
  /** By default, values that span over two powers of ten get a logarithmic axis. */
  isLog?: boolean;
  /** For an axis of names: the values are 0, 1, 2… */
  names?: readonly string[];
  /** The values to label, in order, if there is room for them all. */
  labelled?: readonly number[];
  /** Values that are in the range, however far from the others. */
  include?: readonly number[];
  /** Values above this are outside the range, however many they are. */
  most?: number;
}

export interface Axis {
  domain: [number, number];
  isLog: boolean;
  ticks: { value: number; text: string }[];
  /** What the labels stand for, if names did not fit and are numbered. */
  key?: string;
}

/** At most, in pixels, at the charts' font size. */
const CHARACTER_WIDTH = 7.8;
const MAX_TICKS = 10;
const GAP = 14;
const ROW_HEIGHT = 34;
/** This share of the values at each end may be outliers, if there are enough values to tell. */
const TAIL = { share: 0.03, leastValues: 8 };
/** An outlier lies this many times the range of the usual values beyond them. */
const FENCE = 1.5;
/** How many times its lowest value an axis must span to be logarithmic: by default, and if it is asked to be. */
const LOG_SPAN = { usual: 100, asked: 10 };
/** Values that differ by less than this share are drawn as equal. */
const RESOLUTION = 1e-12;

export const widthOf = (ticks: readonly { text: string }[]): number =>
  CHARACTER_WIDTH * Math.max(0, ...ticks.map(({ text }) => text.length));

export function rangeOf(
  values: readonly number[],
  { isLog: wantsLog, isShare, include = [], most = Number.POSITIVE_INFINITY }: AxisOptions,
): Pick<Axis, "domain" | "isLog"> {
  const sorted = values.filter((value) => value <= most).sort((a, b) => a - b);
  const tail = sorted.length < TAIL.leastValues ? 0 : Math.ceil(TAIL.share * sorted.length);
  const [low, high] = [sorted[tail], sorted[sorted.length - 1 - tail]];
  const isPositive = [sorted[0], ...include].every((value) => value > 0);
  const isLog =
    isPositive &&
    !isShare &&
    wantsLog !== false &&
    (wantsLog
      ? sorted[sorted.length - 1] / sorted[0] >= LOG_SPAN.asked
      : high / low > LOG_SPAN.usual);
  const reach = isLog || low === high ? Number.POSITIVE_INFINITY : FENCE * (high - low);
  const usual = sorted.filter((value) => value >= low - reach && value <= high + reach);
  const ends = [...usual.slice(0, 1), ...usual.slice(-1), ...include];
  const [from, to] = ends.length === 0 ? [0, 0] : [Math.min(...ends), Math.max(...ends)];
  if (to - from > RESOLUTION * Math.abs(to)) return { domain: [from, to], isLog };
  const pad = Math.max(Math.abs(from) / 100, Number(Number.isInteger(from) && !isShare)) || 0.01;
  return { domain: [from - pad, to + pad], isLog: false };
}

/** With just enough digits to tell values apart that differ by `step`. */
function textOf(value: number, step: number, isShare: boolean): string {
  if (isShare) return `${textOf(100 * value, 100 * step, false)}%`;
  const power = Math.floor(Math.log10(step) + 1e-9);
  if (value !== 0 && (Math.abs(value) >= 1e13 || power < -9))
    return value.toExponential(Math.max(0, Math.floor(Math.log10(Math.abs(value))) - power));
  return (value + 0).toLocaleString("en-US", {
    maximumFractionDigits: Math.max(0, Math.min(20, -power)),
  });
}

const multiples = (from: number, to: number, step: number): number[] => {
  const first = Math.ceil(from / step - 1e-9);
  return Array.from(
    { length: Math.max(0, Math.floor(to / step + 1e-9) - first + 1) },
    (_, at) => (first + at) * step,
  );
};

/** Steps of 1, 2 and 5 times a power of ten, from `least` up. */
function* stepsFrom(least: number): Generator<number> {
  for (let power = Math.floor(Math.log10(least)); ; power++)
    for (const digit of [1, 2, 5]) if (digit * 10 ** power >= least) yield digit * 10 ** power;
}

type Ticks = Axis["ticks"];
/** The pixels that each of some labels needs. */
type Room = (ticks: Ticks) => number;

function axisOfNames(names: readonly string[], pixels: number, roomFor: Room): Axis {
  const named = names.map((text, value) => ({ value, text }));
  const domain: Axis["domain"] = [-0.5, names.length - 0.5];
  if (roomFor(named) * names.length <= pixels) return { domain, isLog: false, ticks: named };
  const numbered = named.map(({ value }) => ({ value, text: String(value + 1) }));
  const every = Math.ceil((roomFor(numbered) * names.length) / pixels);
  const key = names.map((name, at) => `${at + 1}: ${name}`).join("; ");
  return { domain, isLog: false, ticks: numbered.filter(({ value }) => value % every === 0), key };
}

/** Sets of labels, from many to few. */
function* linearTicks(
  [from, to]: Axis["domain"],
  isWhole: boolean,
  isShare: boolean,
): Generator<Ticks> {
  for (const step of stepsFrom(Math.max((to - from) / MAX_TICKS, Number(isWhole))))
    yield multiples(from, to, step).map((value) => ({ value, text: textOf(value, step, isShare) }));
}

function* logTicks([from, to]: Axis["domain"], isShare: boolean): Generator<Ticks> {
  const ticksOf = (digits: number[], step: number): Ticks =>
    multiples(Math.floor(Math.log10(from)), Math.log10(to), step)
      .flatMap((power) =>
        digits.map((digit) => ({
          value: digit * 10 ** power,
          text: textOf(digit * 10 ** power, 10 ** power, isShare),
        })),
      )
      .filter(({ value }) => value >= from && value <= to);
  yield ticksOf([1, 2, 5], 1);
  yield ticksOf([1, 3], 1);
  for (const step of stepsFrom(1)) yield ticksOf([1], step);
}

/** `pixels` is its length. The labels of a vertical axis need only their height. */
export function layOutAxis(
  values: readonly number[],
  options: AxisOptions,
  pixels: number,
  isVertical: boolean,
): Axis {
  const { names, labelled = [], isShare = false } = options;
  const roomFor: Room = (ticks) => (isVertical ? ROW_HEIGHT : GAP + widthOf(ticks));
  if (names !== undefined) return axisOfNames(names, pixels, roomFor);
  const { domain, isLog } = rangeOf(values, options);
  const placeOf = isLog ? Math.log : Number;
  const fits = (ticks: Ticks): boolean => {
    const least = (roomFor(ticks) / pixels) * (placeOf(domain[1]) - placeOf(domain[0]));
    return ticks
      .slice(1)
      .every(({ value }, at) => placeOf(value) - placeOf(ticks[at].value) >= least);
  };
  const own = labelled
    .filter((value) => value >= domain[0] && value <= domain[1])
    .map((value) => ({ value, text: formatNumber(value) }));
  if (own.length > 0 && fits(own)) return { domain, isLog, ticks: own };
  const isWhole = options.isWhole ?? (!isShare && values.every(Number.isInteger));
  const sets = isLog ? logTicks(domain, isShare) : linearTicks(domain, isWhole, isShare);
  let ticks: Ticks = sets.next().value;
  while (!fits(ticks)) {
    const fewer: Ticks = sets.next().value;
    ticks = fewer.length > 0 ? fewer : ticks.slice(0, 1);
  }
  return { domain, isLog, ticks };
}
