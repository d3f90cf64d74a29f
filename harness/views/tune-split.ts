import { formatParams } from "../model/solver-spec.ts";
import type { Split } from "../tuning/outcome.ts";
import { lineFor } from "./conclusion.ts";
import { plain } from "./format.ts";

/** Whether a setting for each class of input is better than one for all, in plain words. */
export function splitAnswer({ metric, comparison, kept }: Split): string[] {
  if (comparison === null)
    return [`No class of ${metric} needs a setting of its own. Use one for all.`];
  const line = lineFor(`the split by ${metric}`, "one setting", comparison);
  const reason = comparison.conclusion === "better" ? "But it fails on more seeds. " : "";
  return kept ? [line] : [line, `${reason}Use one setting for all.`];
}

export function renderSplit(split: Split): string {
  const { code, classes } = split;
  const [answer, ...rest] = splitAnswer(split);
  const settings =
    code === null ? [] : classes.map(({ label, params }) => `${label}: ${formatParams(params)}`);
  const lines = [answer, ...[...rest, ...settings].map((line) => `  ${line}`)];
  const use = code === null ? [] : ["", "Call these in place of the constants:", "", code];
  return plain([...lines, ...use, ""].join("\n"));
}
