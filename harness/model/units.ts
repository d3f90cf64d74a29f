import { NO_MEMORY_LIMIT_MB, NO_TIME_LIMIT_MS } from "./defaults.ts";
import { UsageError } from "./errors.ts";

const DURATIONS = new Map([
  ["ms", 1],
  ["s", 1000],
  ["m", 60_000],
  ["min", 60_000],
  ["h", 3_600_000],
]);
const SIZES = new Map([
  ["kb", 1 / 1024],
  ["kib", 1 / 1024],
  ["mb", 1],
  ["mib", 1],
  ["gb", 1024],
  ["gib", 1024],
]);

const toThousandths = (value: number): number => Math.round(value * 1000) / 1000;

function parseQuantity(text: string, units: Map<string, number>, example: string): number {
  const match = /^(\d+\.?\d*|\.\d+)\s*([a-z]+)$/.exec(text.trim().toLowerCase());
  const unit = units.get(match?.[2] ?? "");
  if (match === null || unit === undefined) {
    throw new UsageError(`expected a number with a unit, such as ${example}; found "${text}"`);
  }
  return Number(match[1]) * unit;
}

/** `500ms` or `2.5s`, in milliseconds. */
export function parseDuration(text: string): number {
  const ms = toThousandths(parseQuantity(text, DURATIONS, "500ms or 2.5s"));
  if (ms < 1 || ms > NO_TIME_LIMIT_MS) throw new UsageError(`${text} is not between 1ms and 24h`);
  return ms;
}

/** A time limit as it would be typed. */
export function formatLimit(ms: number): string {
  if (ms >= NO_TIME_LIMIT_MS) return "no limit";
  return ms >= 1000 ? `${ms / 1000}s` : `${ms}ms`;
}

/** `256MB` or `1GB`, in megabytes of 2²⁰ bytes. */
export function parseSize(text: string): number {
  const mb = toThousandths(parseQuantity(text, SIZES, "256MB or 1GB"));
  if (mb < 1 || mb > NO_MEMORY_LIMIT_MB)
    throw new UsageError(`${text} is not between 1MB and 1024GB`);
  return mb;
}

/** The size of a file, such as `512KB`, in the same megabytes. */
export function parseFileSize(text: string): number {
  const mb = parseQuantity(text, SIZES, "512KB or 1MB");
  if (mb < 1 / 1024) throw new UsageError(`${text} is less than 1KB`);
  return mb;
}

/** A decimal number as people write it: `3`, `-0.5`, `1e6`, `1_000`. Otherwise NaN. */
export function toNumber(text: string): number {
  const digits = text.trim().replace(/(?<=\d)_(?=\d)/g, "");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(digits) ? Number(digits) : Number.NaN;
}

/** A whole number from 1 to `max`. */
export function parseCount(text: string | number, max = Number.MAX_SAFE_INTEGER): number {
  const count = toNumber(String(text));
  if (!Number.isInteger(count) || count < 1 || count > max) {
    const range = max === Number.MAX_SAFE_INTEGER ? "of at least 1" : `from 1 to ${max}`;
    throw new UsageError(`expected a whole number ${range}; found "${text}"`);
  }
  return count;
}

const MAX_SLOWDOWN = 1000;

export function parseSlowdown(text: string): number {
  const factor = toNumber(text.trim().replace(/[x×]$/i, ""));
  if (factor >= 1 / MAX_SLOWDOWN && factor <= MAX_SLOWDOWN) return factor;
  throw new UsageError(
    `expected a number from ${1 / MAX_SLOWDOWN} to ${MAX_SLOWDOWN}, such as 1.2 for a judge that takes 20% longer, or 0.5 for one twice as fast; found "${text}"`,
  );
}

/** `5%` or `0.05`: a share from 0 up to 1. */
export function parseShare(text: string): number {
  const share = text.trim().endsWith("%")
    ? toNumber(text.trim().slice(0, -1)) / 100
    : toNumber(text);
  if (share >= 0 && share < 1) return share;
  throw new UsageError(`expected a share below 100%, such as 5% or 0.05; found "${text}"`);
}

/** A count of cases, or a time. */
export function parseBudget(text: string): { cases: number } | { ms: number } {
  return Number.isNaN(toNumber(text)) ? { ms: parseDuration(text) } : { cases: parseCount(text) };
}
