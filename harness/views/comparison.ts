import type { Objective } from "../../contracts/index.ts";
import type { Run, RunHeader } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import { ENOUGH_SEEDS } from "../statistics/comparable.ts";
import type { Comparison } from "../statistics/compare.ts";
import type { Finding } from "../statistics/findings.ts";
import { MIN_PAIRS_TO_FORECAST } from "../statistics/findings.ts";
import { direction } from "../statistics/scales.ts";
import { describeLimit, formatPercent, NONE, plural, signed } from "./format.ts";
import { reasonOf } from "./reason.ts";
import { DOUBTS, describeScale } from "./scale.ts";

const HOPELESS_SEEDS = 1e6;

export function formatDiff(value: number, scale: Scale): string {
  if (!Number.isFinite(value)) return NONE;
  const rounded = Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3));
  return scale === "relative" || scale === "rank" ? `${signed(100 * rounded)}%` : signed(rounded);
}

export function formatInterval([low, high]: [number, number], scale: Scale): string {
  return Number.isFinite(low) ? `${formatDiff(low, scale)} to ${formatDiff(high, scale)}` : NONE;
}

const formatP = (p: number): string => (p < 0.001 ? "<0.001" : p.toFixed(3));

/** A run's name in a sentence: its label, with its id if another run has the same. */
export function nameOf(runs: readonly Run[], id: string): string {
  const { label } = (runs.find(({ header }) => header.id === id) as Run).header;
  return runs.filter(({ header }) => header.label === label).length > 1
    ? `${label} (${id})`
    : label;
}

/** A difference with its scale, and which sign is the better one there. */
export function describeDiff(diff: number, scale: Scale, objective: Objective): string {
  const sign = direction(scale, objective) > 0 ? "plus" : "minus";
  return `${formatDiff(diff, scale)} a seed on the ${scale} scale, where ${sign} is better`;
}

/** What is left to do about an undecided comparison. */
function nextStep({ pairs, ci, moreSeeds }: Comparison, others: number): string {
  if (pairs < MIN_PAIRS_TO_FORECAST)
    return `${plural(pairs, "seed")} ${pairs === 1 ? "is" : "are"} too few to tell; run at least ${ENOUGH_SEEDS}.`;
  const corrected =
    others > 1 && ci[0] * ci[1] > 0
      ? `Alone it would be decided, but ${others} runs are compared at once, and one of them may be lucky. `
      : "";
  if (moreSeeds === null || moreSeeds > HOPELESS_SEEDS)
    return `${corrected}Any difference is too small to find.`;
  return `${corrected}About ${plural(Number(moreSeeds.toPrecision(2)), "more seed")} would settle a difference of that size.`;
}

function failureRiskOf(
  run: string,
  { pairs, possibleFailureRate, cancellingFailureRate }: Comparison,
): string {
  if (cancellingFailureRate === null) return "";
  return (
    ` But ${plural(pairs, "seed")} cannot rule out that ${run} fails on up to ${formatPercent(possibleFailureRate)} of seeds,` +
    ` and a failure rate of ${formatPercent(cancellingFailureRate, cancellingFailureRate < 0.001 ? 3 : 1)} would cancel the gain.`
  );
}

/** Why two runs have no pair of judged cases, with the remedy. */
export function whyNoPairs(runs: readonly Run[]): string {
  for (const { header, cases } of runs) {
    const [first] = cases;
    if (first === undefined || cases.some(({ verdict }) => verdict !== "JE")) continue;
    const remedy = `Mend that, then: seedbed ${first.beforeJudging ? "resume" : "rescore"} ${header.id}`;
    return `every case of run ${header.id} is JE: ${reasonOf(first.message)}. ${remedy}`;
  }
  return "the runs have no input in common; add seeds with `seedbed resume RUN --seeds S`";
}

/** The comparison in plain words. */
export function sentence(runs: readonly Run[], comparison: Comparison): string {
  const { conclusion, pairs, ties, meanDiff, ci, scale, doubt } = comparison;
  const [run, baseline] = [comparison.run, comparison.baseline].map((id) => nameOf(runs, id));
  const interval = pairs > 1 ? ` (95%: ${formatInterval(ci, scale)})` : "";
  const figure = `${describeDiff(meanDiff, scale, runs[0].header.problem.objective)}${interval}`;
  if (conclusion !== "undecided")
    return `${run} is ${conclusion} than ${baseline}: ${figure}.${failureRiskOf(run, comparison)}`;
  const start = `${run} against ${baseline} is undecided`;
  if (doubt !== undefined) return `${start}. ${DOUBTS[doubt]}`;
  if (pairs === 0) return `${start}: ${whyNoPairs(runs)}.`;
  if (ties === pairs)
    return `${start}: they score the same on ${pairs === 1 ? "the one seed" : `all ${pairs} seeds`}.`;
  const risk = pairs < MIN_PAIRS_TO_FORECAST ? "" : failureRiskOf(run, comparison);
  return `${start}: ${figure}. ${nextStep(comparison, runs.length - 1)}${risk}`;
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
    row(nameOf(runs, each.run), each, each.scale),
    ...(each.groups ?? []).map((group) => row(`  ${group.group}`, group, each.scale)),
  ]);
  return [HEAD, ...rows];
}

export function comparisonTitle(
  runs: readonly Run[],
  [{ baseline, scale }, ...more]: readonly Comparison[],
): string {
  return `Against ${nameOf(runs, baseline)}, on the ${describeScale(scale, runs[0].header.problem.objective)}${more.length > 0 ? "; p is corrected by Holm's method" : ""}`;
}

/** What might make a comparison misleading, each with its remedy. */
export function comparisonWarnings(
  runs: readonly Run[],
  comparisons: readonly Comparison[],
): string[] {
  const differ = (describe: (header: RunHeader) => string): string | null => {
    const kinds = new Set(
      runs
        .filter(({ header }) => header.program.kind !== "imported")
        .map(({ header }) => describe(header)),
    );
    return kinds.size > 1 ? [...kinds].join(" and ") : null;
  };
  const limits = differ(describeLimit);
  const warnings = comparisons.flatMap(({ run, dominant, warnings: own }) => [
    ...own,
    dominant.length > 0 &&
      `${nameOf(runs, run)}: most of the difference comes from ${dominant.length === 1 ? "seed" : "seeds"} ${dominant.join(", ")}, so a few seeds dominate the result. Look at them.`,
  ]);
  const all = [
    limits !== null &&
      `the runs had different limits (${limits}), so they differ in more than the solver.`,
    ...warnings,
  ];
  return [...new Set(all.filter((warning) => warning !== false))];
}
