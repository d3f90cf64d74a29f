import { VERDICTS, type Verdict } from "../model/case.ts";
import { NO_TIME_LIMIT_MS } from "../model/defaults.ts";
import type { Limits } from "../model/limits.ts";
import { formatLimit } from "../model/units.ts";

export const NONE = "–";
export const LINE_WIDTH = 100;
const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const SMALL = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 5 });

/** A score or a count in at most 16 characters. JSON and CSV have every digit. */
export function formatNumber(value: number | null | undefined): string {
  if (value == null || Number.isNaN(value)) return NONE;
  const size = Math.abs(value);
  if (size >= 1e12 || (size < 1e-6 && size > 0)) return value.toExponential(6);
  return size >= 10_000 ? WHOLE.format(value) : SMALL.format(value + 0);
}

export function formatPercent(share: number | null, digits = 1): string {
  return share === null || Number.isNaN(share) ? NONE : `${(100 * share).toFixed(digits)}%`;
}

/** Two or more digits of a number, in at most 8 characters. */
export function formatShort(value: number): string {
  const size = Math.abs(value);
  if (!Number.isFinite(value)) return NONE;
  if (size >= 1e6 || (size < 1e-4 && size > 0)) return value.toExponential(1);
  if (size >= 10_000) return WHOLE.format(value);
  return size >= 1 || size === 0 ? value.toFixed(size < 100 ? 1 : 0) : value.toPrecision(2);
}

/** A percentage that is never rounded to 0. */
export const formatShare = (share: number): string => `${formatShort(100 * share)}%`;

export function signed(value: number, format: (size: number) => string = formatNumber): string {
  return `${value < 0 ? "-" : "+"}${format(Math.abs(value))}`;
}

export function formatMs(ms: number | null | undefined): string {
  if (ms == null) return NONE;
  if (ms >= 10_000) return `${(ms / 1000).toFixed(1)}s`;
  return `${ms < 10 ? ms.toFixed(1) : Math.round(ms)}ms`;
}

/** Null if there is none. */
export function timeLimitOf({ limits }: { limits: Limits }): number | null {
  return limits.timeMs < NO_TIME_LIMIT_MS ? limits.timeMs : null;
}

export function describeLimit({ limits }: { limits: Limits }): string {
  const limit = limits.steps === null ? formatLimit(limits.timeMs) : plural(limits.steps, "step");
  const { slowdown = 1 } = limits;
  if (slowdown === 1) return limit;
  return `${limit} (${slowdown > 1 ? `${slowdown}× slower` : `${Number((1 / slowdown).toPrecision(3))}× faster`})`;
}

export function formatMb(mb: number | null): string {
  return mb === null ? NONE : `${Math.round(mb)}MB`;
}

export function formatFailures(failures: Partial<Record<Verdict, number>>): string[] {
  return VERDICTS.filter((verdict) => failures[verdict]).map((name) => `${failures[name]} ${name}`);
}

export function plural(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A moment in local time, to the minute. */
export function formatDate(iso: string): string {
  const date = new Date(iso);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace("T", " ");
}

const ESC = "\x1b";
/** Codes for colours and the cursor; for titles and links; and for character sets. */
const TERMINAL_CODE = new RegExp(
  `${ESC}(\\[[0-?]*[ -/]*[@-~]|\\][^\x07${ESC}\n]*(\x07|${ESC}\\\\)|\\([0-B])`,
  "g",
);

/** Somebody's text without the codes and control characters that a terminal would obey. */
export function plain(text: string): string {
  return text
    .replace(TERMINAL_CODE, "")
    .replace(/\r\n/g, "\n")
    .replace(/[\t\r]/g, " ")
    .replace(/[^\P{Cc}\n]/gu, "\uFFFD");
}

const NAMES_SHOWN = 8;

/** The first few names, and how many more there are. */
export function someOf(names: readonly string[]): string {
  const more = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).join(", ") + (more > 0 ? `, and ${more} more` : "");
}
