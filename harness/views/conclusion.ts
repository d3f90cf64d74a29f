/** A comparison's answer in one line, and the doubts about it. */

import stringWidth from "string-width";
import type { Run, RunHeader } from "../model/run.ts";
import { ENOUGH_SEEDS } from "../statistics/comparable.ts";
import type { Comparison } from "../statistics/compare.ts";
import type { DuelResult } from "../statistics/duel.ts";
import type { Finding } from "../statistics/findings.ts";
import { MIN_PAIRS_TO_FORECAST } from "../statistics/findings.ts";
import { formatShare, formatShort, LINE_WIDTH, plain, plural, signed } from "./format.ts";
import { DOUBTS } from "./scale.ts";

const HOPELESS_SEEDS = 10_000;

type Result = Comparison | DuelResult;

const widthOf = (text: string): number => Math.max(text.length, stringWidth(text));

/** The first of some wordings that fits on one line. If none does, the last one is cut. */
export function firstThatFits(wordings: readonly string[], width = LINE_WIDTH): string {
  const fits = (line: string): boolean => widthOf(line) <= width;
  const lines = wordings.map((line) => plain(line).replaceAll("\n", " "));
  const letters = [...lines[lines.length - 1]].slice(0, width);
  const found = lines.find(fits);
  if (found !== undefined) return found;
  while (!fits(`${letters.join("")}…`)) letters.pop();
  return `${letters.join("")}…`;
}

/** A run's names, the longest first. */
export function namesWithId({
  id,
  label,
  solver,
}: Pick<RunHeader, "id" | "label" | "solver">): string[] {
  return [`${label} (${id})`, `${solver} (${id})`, id];
}

/** The same, but the first has no id unless another run has that label. */
export function namesOf(runs: readonly Run[], id: string): string[] {
  const { header } = runs.find((run) => run.header.id === id) as Run;
  const [whole, ...shorter] = namesWithId(header);
  const isShared = runs.some((run) => run.header.label === header.label && run.header.id !== id);
  const first = isShared ? whole : header.label;
  return [first, ...shorter.filter((name) => widthOf(name) < widthOf(first))];
}

/** Such as "+6.1% ± 2.7%". */
export function describeGain(finding: Omit<Finding, "moreSeeds">): string {
  const { pairs, conclusion } = finding;
  const { mean: gain, low, high } = finding.gain;
  const [format, unit] =
    finding.gain.unit === "share" ? [formatShare, ""] : [formatShort, " points"];
  const margin = Math.max(gain - low, high - gain);
  if (pairs < 2 || !Number.isFinite(margin)) return signed(gain, format) + unit;
  // The interval may reach further on one side, and a margin of that size would seem to include 0.
  if (conclusion !== "undecided" && margin > Math.abs(gain))
    return `${signed(gain, format)} [${signed(low, format)} to ${signed(high, format)}]${unit}`;
  return `${signed(gain, format)} ± ${format(margin)}${unit}`;
}

/** The gain with the wins and losses, in a long and a short wording. */
export function describeFigures(result: Result): string[] {
  const { pairs, wins, ties, losses, doubt, scale, wantedScale } = result;
  if (pairs === 0) return ["no seed was judged in both"];
  if (doubt === "scorer" || doubt === "tester") return ["their scores cannot be compared"];
  if (ties === pairs)
    return [`the same result on ${pairs === 1 ? "1 seed" : `all ${plural(pairs, "seed")}`}`];
  const gain = describeGain(result);
  const named = scale === "rank" || wantedScale !== undefined ? ` in ${scale} score` : "";
  const counts = `won ${wins}, lost ${losses}`;
  return [
    `${gain}${named} (${counts}${ties > 0 ? `, tied ${ties}` : ""})`,
    `${gain}${named} (${counts})`,
    `${gain} (${counts})`,
  ];
}

function claimOf(result: Result, run: string, baseline: string): string {
  if ("decision" in result && result.decision === "equal")
    return `${run} and ${baseline} are equal within ${formatShare(result.tolerance)}`;
  return result.conclusion === "undecided"
    ? `${run} against ${baseline} is undecided`
    : `${run} is ${result.conclusion} than ${baseline}`;
}

/** The first of some claims that fits with the figures. The figures are shortened only if none does. */
function withFigures(claims: readonly string[], result: Result, width = LINE_WIDTH): string {
  const wordings = describeFigures(result).flatMap((figures) =>
    claims.map((claim) => `${claim}: ${figures}`),
  );
  return firstThatFits(wordings, width);
}

/** Such as "new is better than old: +6.1% ± 2.7% (won 16, lost 4)". Long names give way to ids. */
export function conclusionLine(runs: readonly Run[], result: Result, width = LINE_WIDTH): string {
  const claims = namesOf(runs, result.run)
    .flatMap((run) => namesOf(runs, result.baseline).map((other) => claimOf(result, run, other)))
    .sort((a, b) => widthOf(b) - widthOf(a));
  return withFigures(claims, result, width);
}

/** The same line, for two sides that have plain names. */
export function lineFor(run: string, baseline: string, result: Result): string {
  return withFigures([claimOf(result, run, baseline)], result);
}

/** What would decide an undecided comparison. */
function nextStep({ pairs, ties, ci, moreSeeds, conclusion }: Comparison): string | false {
  if (conclusion !== "undecided" || ties === pairs) return false;
  if (pairs < MIN_PAIRS_TO_FORECAST) return `Too few seeds to tell. Run at least ${ENOUGH_SEEDS}.`;
  if (moreSeeds === null || moreSeeds > HOPELESS_SEEDS)
    return "More seeds are unlikely to decide it.";
  const luck = ci[0] * ci[1] > 0 ? "Among several runs, one may just be lucky. " : "";
  return `${luck}About ${plural(Number(moreSeeds.toPrecision(2)), "more seed")} may decide it.`;
}

function comparisonDoubts(comparison: Comparison, seeds: string): (string | false)[] {
  const { pairs, cancellingFailureRate: rate, possibleFailureRate, dominant } = comparison;
  return [
    nextStep(comparison),
    rate !== null &&
      pairs >= MIN_PAIRS_TO_FORECAST &&
      `${seeds} cannot rule out a failure rate of ${formatShare(Math.min(rate, possibleFailureRate))}, which could cancel the gain.`,
    dominant.length > 0 &&
      `Most of the difference comes from ${dominant.length === 1 ? "seed" : "seeds"} ${dominant.join(", ")}.`,
  ];
}

function duelDoubts(
  { decision, possibleFailureRate }: DuelResult,
  seeds: string,
): (string | false)[] {
  if (decision === null) return [`${seeds} did not decide it.`];
  return [
    decision !== "worse" &&
      `${seeds} cannot rule out a failure rate of ${formatShare(possibleFailureRate)}.`,
  ];
}

/** Why a comparison is undecided although its wins and losses are far apart. */
function whyCountsMislead(result: Result): string | false {
  const { wins, losses, pairs, ci, conclusion, doubt, fewSeedsDominate } = result;
  const isEqual = "decision" in result && result.decision === "equal";
  const isOpen =
    conclusion === "undecided" && doubt === undefined && !isEqual && ci[0] * ci[1] <= 0;
  // Luck seldom gives a gap of three standard deviations.
  const isOneSided = Math.abs(wins - losses) > 3 * Math.sqrt(wins + losses);
  const often = Math.max(wins, losses) > pairs / 2 ? "on most seeds" : "more often";
  return (
    isOpen &&
    isOneSided &&
    fewSeedsDominate &&
    `It ${wins > losses ? "won" : "lost"} ${often}, but a few seeds with much larger differences make the mean uncertain.`
  );
}

/** What could change the decision, the most important first. */
export function doubtsOf(runs: readonly Run[], result: Result): string[] {
  const { doubt, failed, pairs } = result;
  if (doubt === "scorer" || doubt === "tester") return [DOUBTS[doubt]];
  const [run, baseline] = [result.run, result.baseline].map((id) => namesOf(runs, id));
  const hasMore = runs.some(
    ({ header, cases }) =>
      [result.run, result.baseline].includes(header.id) && cases.length > pairs,
  );
  const seeds = plural(pairs, hasMore ? "compared seed" : "seed");
  const failures = (names: string[], count: number): string | false =>
    count > 0 &&
    firstThatFits(
      names.map((name) => `${name} failed on ${count} of ${seeds}.`),
      LINE_WIDTH - 2,
    );
  const doubts = [
    doubt !== undefined && DOUBTS[doubt],
    failures(run, failed.run),
    whyCountsMislead(result),
    failures(baseline, failed.baseline),
    ...(doubt !== undefined
      ? []
      : "decision" in result
        ? duelDoubts(result, seeds)
        : comparisonDoubts(result, seeds)),
  ];
  return doubts.filter((text) => text !== false);
}

/** The answer, with the most important doubt under it; or with all of them. */
export function conclusionLines(runs: readonly Run[], result: Result, verbose = false): string[] {
  const doubts = doubtsOf(runs, result).slice(0, verbose ? undefined : 1);
  return [conclusionLine(runs, result), ...doubts.map((doubt) => `  ${doubt}`)];
}
