import { causeOf, UsageError } from "./errors.ts";

const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`;

const NOT_FINITE = "[-+]?(?:NaN|nan|NAN|[iI]nf(?:inity)?)";
/** The start of `1 234 567` or `1'234'567`. */
const GROUPED = String.raw`[-+]?\d{1,3}[ '’\u00a0\u202f]\d{3}(?!\d)`;

/**
 * `Score = 12.5`, perhaps with more after it. A number that cannot be read, such as `1,234`, matches
 * too, but outside the group: an earlier line must not stand in for it.
 */
const SCORE = String.raw`Score[ \t]*=[ \t]*(?:(?!${GROUPED})(?<score>${NUMBER}|${NOT_FINITE})(?![\w.]|,\d)|(?<unreadable>[-+.]?\d))`;

/** The first that matches counts: a line of its own, or else one that follows debug text with no line break. */
export const USUAL_PATTERNS: readonly string[] = [String.raw`(?m)^[ \t]*${SCORE}`, SCORE];

/** A number such as `1,234,567`. It is read only by a pattern that asks for it, since `1,234` may be a fraction. */
export const WITH_COMMAS = /^\s*[-+]?\d{1,3}(,\d{3})+(\.\d+)?\s*$/;

/** A pattern for a line that is this label and then the score. */
export function patternAfter(label: string, hasCommas = false): string {
  const start = label.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("'", ".");
  return String.raw`(?m)^${start}(?<score>-?[\d.${hasCommas ? "," : ""}]+(?:[eE][-+]?\d+)?)${label === "" ? String.raw`\s*$` : ""}`;
}

const RUST_FORMS: Record<string, string> = {
  "(?P<": "(?<",
  "\\A": "(?<![^])",
  "\\z": "(?![^])",
  "[:digit:]": "0-9",
  "[:space:]": "\\s",
  "[:alpha:]": "A-Za-z",
  "[:alnum:]": "A-Za-z0-9",
};

/**
 * A regular expression whose group `score`, or else whose first group, is the score. It may be
 * written as for Rust or Python: with `(?P<score>…)`, and flags such as `(?m)` at its start.
 */
export function compilePattern(text: string = USUAL_PATTERNS[0]): RegExp {
  const [, prefix, body] = /^((?:\(\?[imsuR]+\))*)(.*)$/s.exec(text) ?? [];
  const flags = ["i", "m", "s"].filter((flag) => prefix.includes(flag)).join("");
  const source = body.replace(/\\.|\(\?P<|\[:\w+:\]/g, (form) => RUST_FORMS[form] ?? form);
  let pattern: RegExp;
  try {
    pattern = new RegExp(source, `dg${flags}${/\\p\{/i.test(source) ? "u" : ""}`);
  } catch (error) {
    throw new UsageError(causeOf(error));
  }
  if (new RegExp(`${source}|`, pattern.flags).exec("")?.length === 1) {
    throw new UsageError(String.raw`needs a group around the score, as in 'Score = (?<score>\d+)'`);
  }
  return pattern;
}
