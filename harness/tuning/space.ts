import type { Params, ParamValue } from "../../contracts/index.ts";
import { at, UsageError } from "../model/errors.ts";
import {
  coerceParam,
  type KnownSpec,
  type ParamSpecs,
  type ParamTexts,
  specOf,
} from "../model/params.ts";
import type { Dimension } from "../model/study.ts";
import { toNumber } from "../model/units.ts";

const DIGITS = 4;
const RANGE = /^(.+?)\.\.(.+?)((?::\w+)*)$/;

function splitSetting(text: string, example: string): [string, string] {
  const equals = text.indexOf("=");
  if (equals < 1 || equals === text.length - 1)
    throw new UsageError(`expected a form like ${example}; found "${text}"`);
  return [text.slice(0, equals).trim(), text.slice(equals + 1).trim()];
}

/** The names and the values in settings such as `width=10,100` or `rate=0.1..0.9`. */
export function textsOf(settings: readonly string[]): ParamTexts[] {
  return settings.map((text) => {
    const [name, rest] = splitSetting(text, "width=10,100 or width=10..5000");
    const range = RANGE.exec(rest);
    const values = (range?.slice(1, 3) ?? rest.split(",")).map((value) => value.trim());
    return { name, values, isRange: range !== null };
  });
}

function parseList(spec: KnownSpec, list: string): ParamValue[] {
  return [...new Set(list.split(",").map((item) => coerceParam(spec, item.trim())))];
}

function checkOnce(names: readonly string[]): void {
  const twice = names.find((name, place) => names.indexOf(name) < place);
  if (twice !== undefined) throw new UsageError(`${twice} is given twice`);
}

/** Every combination of `width=10,100` and the like; the first parameter changes slowest. */
export function parseGrid(specs: ParamSpecs, settings: readonly string[], most: number): Params[] {
  const axes = settings.map((text) => {
    const [name, list] = splitSetting(text, "width=10,100,1000");
    const spec = specOf(specs, name);
    return { name, values: at(name, () => parseList(spec, list)) };
  });
  checkOnce(axes.map(({ name }) => name));
  const size = axes.reduce((count, { values }) => count * values.length, 1);
  if (size > most)
    throw new UsageError(`${size} settings are too many; with these limits the most is ${most}`);
  return axes.reduce<Params[]>(
    (grid, { name, values }) =>
      grid.flatMap((params) => values.map((value) => ({ ...params, [name]: value }))),
    [{}],
  );
}

function parseDimension(name: string, spec: KnownSpec, text: string): Dimension {
  const range = RANGE.exec(text);
  if (range === null || (spec.type !== "int" && spec.type !== "real"))
    return { name, choices: parseList(spec, text) };
  const [low, high] = [range[1], range[2]].map((bound) => coerceParam(spec, bound) as number);
  const flags = range[3].toLowerCase().split(":").slice(1);
  const stray = flags.find((flag) => !["log", "int", "real"].includes(flag));
  if (stray !== undefined) throw new UsageError(`expected :log, :int or :real; found ":${stray}"`);
  const log = flags.includes("log");
  if (low >= high) throw new UsageError(`the range ${text} must rise`);
  if (log && low <= 0) throw new UsageError("a log scale must start above 0");
  // If a parameter is declared only by its default, the range decides whether it is whole.
  const bare = spec.mayBeWhole === true && Number.isInteger(spec.default) && high > 1;
  const looksWhole =
    bare &&
    [range[1], range[2]].every(
      (bound) => !bound.includes(".") && Number.isInteger(toNumber(bound)),
    );
  const whole =
    spec.type === "int" || flags.includes("int") || (looksWhole && !flags.includes("real"));
  return whole
    ? { name, low: Math.ceil(low), high: Math.floor(high), log, whole }
    : { name, low, high, log, whole };
}

/** Reads `width=10..5000:log`, `rate=0.1..0.9` and `mode=fast,deep`. */
export function parseSpace(specs: ParamSpecs, settings: readonly string[]): Dimension[] {
  const space = settings.map((text) => {
    const [name, rest] = splitSetting(text, "width=10..5000:log");
    const spec = specOf(specs, name);
    return at(name, () => parseDimension(name, spec, rest));
  });
  checkOnce(space.map(({ name }) => name));
  return space;
}

/** The inverse of `parseSpace`, for one parameter. */
export function formatDimension(dimension: Dimension): string {
  if ("choices" in dimension) return `${dimension.name}=${dimension.choices.join(",")}`;
  const { name, low, high, log, whole } = dimension;
  const looksWhole = Number.isInteger(low) && Number.isInteger(high) && high > 1;
  return `${name}=${low}..${high}${log ? ":log" : ""}${whole === looksWhole ? "" : whole ? ":int" : ":real"}`;
}

function ends({
  low,
  high,
  log,
  whole,
}: Exclude<Dimension, { choices: unknown }>): [number, number] {
  const pad = whole ? 0.49 : 0;
  return log ? [Math.log(low - pad), Math.log(high + pad)] : [low - pad, high + pad];
}

/** The parameters at a point of the unit cube. Real values get few digits, so that they are easy to paste. */
export function decode(space: readonly Dimension[], point: readonly number[]): Params {
  const entries = space.map((dimension, axis) => {
    const share = Math.max(0, Math.min(1 - 1e-12, point[axis]));
    if ("choices" in dimension)
      return [dimension.name, dimension.choices[Math.floor(share * dimension.choices.length)]];
    const [from, to] = ends(dimension);
    const { name, low, high, log, whole } = dimension;
    const exact = log ? Math.exp(from + share * (to - from)) : from + share * (to - from);
    const extra = Math.max(
      0,
      Math.floor(Math.log10(Math.max(Math.abs(low), Math.abs(high)) / (high - low))),
    );
    const value = whole
      ? Math.round(exact) + 0
      : Number(exact.toPrecision(Math.min(15, DIGITS + extra)));
    return [name, Math.max(low, Math.min(high, value))];
  });
  return Object.fromEntries(entries);
}

/** The point of some parameters. Defaults that lie outside the space give one outside the cube. */
export function encode(space: readonly Dimension[], params: Params): number[] {
  return space.map((dimension) => {
    const value = params[dimension.name];
    if ("choices" in dimension)
      return (dimension.choices.indexOf(value) + 0.5) / dimension.choices.length;
    const [from, to] = ends(dimension);
    const share = ((dimension.log ? Math.log(Number(value)) : Number(value)) - from) / (to - from);
    return share >= 0 && share <= 1 ? share : -1;
  });
}

/** A place in the space, as `encode` gives it. */
export type Point = readonly number[];

export const isInside = (point: Point): boolean => point.every((share) => share >= 0);
