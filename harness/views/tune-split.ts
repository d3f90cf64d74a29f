import { formatParams } from "../model/solver-spec.ts";
import type { TuneStudy } from "../model/study.ts";
import type { Split } from "../tuning/outcome.ts";
import { describeDiff, formatInterval } from "./comparison.ts";
import { plain, plural } from "./format.ts";
import { paragraph } from "./table.ts";

/** Whether a setting for each class of input is better than one for all, in plain words. */
export function splitSentence(
  { template }: TuneStudy,
  { metric, comparison, kept }: Split,
): string {
  if (comparison === null)
    return `No class of ${metric} wants a setting of its own. Use one for all.`;
  const { pairs, meanDiff, ci, scale } = comparison;
  const figure = `${describeDiff(meanDiff, scale, template.problem.objective)} (95%: ${formatInterval(ci, scale)})`;
  const verdict = kept ? "the split is kept" : "the split is not kept; use one setting for all";
  return `On ${plural(pairs, "fresh seed")}, a setting for each class of ${metric} against the best single one is ${figure}: ${verdict}.`;
}

export function renderSplit(study: TuneStudy, split: Split): string {
  const { code } = split;
  if (code === null) return paragraph(splitSentence(study, split));
  const lines = split.classes.map(({ label, params }) => `  ${label}: ${formatParams(params)}`);
  return `${paragraph(splitSentence(study, split), ...lines)}\n${plain(`Call these in place of the constants:\n\n${code}\n`)}`;
}
