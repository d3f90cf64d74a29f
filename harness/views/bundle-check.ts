import type { CaseResult } from "../model/case.ts";
import { formatLimit } from "../model/units.ts";
import type { Comparison } from "../statistics/compare.ts";
import { largest } from "../statistics/scores.ts";
import { formatDiff, formatInterval } from "./comparison.ts";
import { formatMs, plain, plural } from "./format.ts";
import { reasonOf } from "./reason.ts";
import { paragraph } from "./table.ts";

const MAX_FAILURES = 5;

export interface BundleCheck {
  /** Whether the file was built, passed every case, and is not worse than the solver. */
  passed: boolean;
  /** The compiler's words, if it could not be built. Nothing else was tried then. */
  buildError: string | null;
  timeLimitMs: number | null;
  cases: CaseResult[];
  /** The stored run that it was compared with. Null if the solver was run for this. */
  baseline: string | null;
  comparison: Comparison | null;
}

function describeScores(comparison: Comparison, baseline: string | null): string {
  const { pairs, ties, conclusion, meanDiff, ci, scale } = comparison;
  const other = baseline === null ? "the solver, which was run for this" : `run ${baseline}`;
  if (pairs === 0) return `It has no input in common with ${other}.`;
  if (ties === pairs) return `On every seed it scores the same as ${other}.`;
  const figure = `${formatDiff(meanDiff, scale)} a seed on the ${scale} scale${pairs > 1 ? `; 95%: ${formatInterval(ci, scale)}` : ""}`;
  return conclusion === "undecided"
    ? `On ${plural(pairs - ties, "seed")} its score is not that of ${other}, but the difference may be luck (${figure}).`
    : `It is ${conclusion} than ${other} (${figure}). Its time limit or a value may differ from the run's.`;
}

export function renderBundleCheck({
  passed,
  buildError,
  timeLimitMs,
  cases,
  baseline,
  comparison,
}: BundleCheck): string {
  const verdict = passed ? "The check passed." : "The check FAILED. Do not submit this file.";
  if (buildError !== null)
    return `${plain(`The file does not build alone: ${buildError}`)}\n${verdict}\n`;
  const failed = cases.filter((each) => each.verdict !== "OK");
  const limit = timeLimitMs === null ? "" : ` of ${formatLimit(timeLimitMs)}`;
  return paragraph(
    `Built alone, and run with none of seedbed's variables: ${cases.length - failed.length} of ${plural(cases.length, "case")} passed. ` +
      `The slowest took ${formatMs(largest(cases.map(({ timeMs }) => timeMs)))}${limit}.`,
    ...failed
      .slice(0, MAX_FAILURES)
      .map((each) => `  seed ${each.seed}: ${each.verdict}: ${reasonOf(each.message)}`),
    ...(failed.some((each) => each.verdict === "TLE" && !each.waitedForInput)
      ? ["Look at the time limit in your source. On the judge, only that one counts."]
      : []),
    ...(failed.some((each) => each.waitedForInput)
      ? ["Does the solver flush its output before it reads?"]
      : []),
    ...(comparison === null ? [] : [describeScores(comparison, baseline)]),
    verdict,
  );
}
