import type { Run } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import type { Comparison } from "../statistics/compare.ts";
import type { DuelResult } from "../statistics/duel.ts";
import type { Finding } from "../statistics/findings.ts";
import { conclusionLine, doubtsOf, namesOf } from "./conclusion.ts";
import { limitsWarning } from "./conditions.ts";
import { NONE, signed } from "./format.ts";
import { reasonOf } from "./reason.ts";
import { describeScale } from "./scale.ts";

export function formatDiff(value: number, scale: Scale): string {
  if (!Number.isFinite(value)) return NONE;
  const rounded = Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3));
  return scale === "relative" || scale === "rank" ? `${signed(100 * rounded)}%` : signed(rounded);
}

export function formatInterval([low, high]: [number, number], scale: Scale): string {
  return Number.isFinite(low) ? `${formatDiff(low, scale)} to ${formatDiff(high, scale)}` : NONE;
}

const formatP = (p: number): string => (p < 0.001 ? "<0.001" : p.toFixed(3));

/** Why two runs have no pair of judged cases, with the remedy. */
export function whyNoPairs(runs: readonly Run[]): string {
  for (const { header, cases } of runs) {
    const [first] = cases;
    if (first === undefined || cases.some(({ verdict }) => verdict !== "JE")) continue;
    const remedy = `Fix that, then: seedbed ${first.beforeJudging ? "resume" : "rescore"} ${header.id}`;
    return `every case of run ${header.id} is JE: ${reasonOf(first.message)}. ${remedy}`;
  }
  return "the runs have no input in common; add seeds with `seedbed resume RUN --seeds S`";
}

/** The answer with all its doubts, for a page, where a line may be of any length. */
export function sentence(runs: readonly Run[], result: Comparison | DuelResult): string {
  const answer = `${conclusionLine(runs, result, Number.POSITIVE_INFINITY)}.`;
  const why = result.pairs === 0 ? [`That is because ${whyNoPairs(runs)}.`] : [];
  return [answer, ...why, ...doubtsOf(runs, result)].join(" ");
}

const HEAD = ["solver", "pairs", "difference", "95% interval", "p", "won/tied/lost", "conclusion"];

/** One row for each comparison and each of its groups, under a head. */
export function comparisonRows(
  runs: readonly Run[],
  comparisons: readonly Comparison[],
): string[][] {
  const row = (name: string, finding: Finding, scale: Scale): string[] => [
    name,
    String(finding.pairs),
    formatDiff(finding.meanDiff, scale),
    formatInterval(finding.ci, scale),
    formatP(finding.p),
    `${finding.wins}/${finding.ties}/${finding.losses}`,
    finding.conclusion,
  ];
  const rows = comparisons.flatMap((each) => [
    row(namesOf(runs, each.run)[0], each, each.scale),
    ...(each.groups ?? []).map((group) => row(`  ${group.group}`, group, each.scale)),
  ]);
  return [HEAD, ...rows];
}

export function comparisonTitle(
  runs: readonly Run[],
  [{ baseline, scale }, ...more]: readonly Comparison[],
): string {
  return `Against ${namesOf(runs, baseline)[0]}, on the ${describeScale(scale, runs[0].header.problem.objective)}${more.length > 0 ? "; p is corrected by Holm's method" : ""}`;
}

/** What might make a comparison misleading, each with its remedy. */
export function comparisonWarnings(
  runs: readonly Run[],
  comparisons: readonly Comparison[],
): string[] {
  const warnings = [limitsWarning(runs) ?? [], ...comparisons.map((each) => each.warnings)];
  return [...new Set(warnings.flat())];
}
