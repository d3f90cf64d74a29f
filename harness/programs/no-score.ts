/** Says why a program's words hold no score. */

import { patternAfter, WITH_COMMAS } from "../model/score-pattern.ts";

const USUAL_LINE = /Score\s*=\s*[-+.]?\d/;
/** A short label that names a score, and then a number. */
const LABELLED =
  /^\s*([^=:]{0,24}(?:score|cost|points?|penalty|total|スコア|得点)[^=:\d]{0,12}?(?:\s*[=:：]\s*|\s+))-?\d[\d.,]*(?:e[-+]?\d+)?\s*$/i;
const BARE_NUMBER = /^\s*-?\d+(\.\d+)?\s*$/;

/** Words that follow a program's name. */
export function noScoreLine(pattern: string | undefined): string {
  return `printed no line ${pattern === undefined ? '"Score = N"' : `that matches ${pattern}`}`;
}

/** What to change, if one of the lines seems to be a score in a form that the pattern does not read. */
export function otherScoreForm(lines: string, pattern: string | undefined): string | null {
  const all = lines.split("\n").reverse();
  const odd = pattern === undefined ? all.find((line) => USUAL_LINE.test(line)) : undefined;
  if (odd !== undefined && WITH_COMMAS.test(odd.split("=")[1]))
    return `The number in "${odd.trim()}" cannot be read. If its commas group thousands, write this under [problem]: score_pattern = '${patternAfter(odd.replace(/[-+\d].*/, ""), true)}'`;
  if (odd !== undefined)
    return `The number in "${odd.trim()}" cannot be read. Print it with no spaces, commas or letters in it.`;
  const label =
    all.map((line) => LABELLED.exec(line)?.[1]).find(Boolean) ??
    (BARE_NUMBER.test(all[0]) ? "" : null);
  if (label === null) return null;
  return `If that is the score, write this under [problem]: score_pattern = '${patternAfter(label)}'`;
}

/** The likely cause, as a line to put after the program's own, or else nothing. */
export function noScoreHint(lines: string, pattern: string | undefined): string {
  const usage = /^\s*usage\b/im.test(lines)
    ? "It seems to want other arguments than the config gives it."
    : null;
  const hint = usage ?? otherScoreForm(lines, pattern);
  return hint === null ? "" : `\n${hint}`;
}
