import { compare } from "../../operations/compare.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { comparisonWarnings } from "../../views/comparison.ts";
import { renderComparisons } from "../../views/comparison-table.ts";
import { conditionWarnings } from "../../views/conditions.ts";
import { runsJson } from "../../views/json.ts";
import { comparisonMarkdown } from "../../views/markdown.ts";
import { print, warn } from "../terminal.ts";

export default async function compareCommand(
  options: Typed<"compare">,
  printing: Printing,
): Promise<void> {
  const found = await compare(options);
  const { runs, comparisons } = found;
  if (printing.json) await print(runsJson(runs, undefined, { comparisons }));
  else if (printing.csv)
    await print((await import("../../views/csv.ts")).comparisonsCsv(comparisons));
  else if (printing.markdown) await print(comparisonMarkdown(runs, comparisons));
  else await print(renderComparisons(found, options.where, printing.verbose));
  [...comparisonWarnings(runs, comparisons), ...conditionWarnings(runs)].forEach(warn);
}
