import { compare } from "../../operations/compare.ts";
import { comparisonWarnings } from "../../views/comparison.ts";
import { renderComparisons } from "../../views/comparison-table.ts";
import { conditionWarnings } from "../../views/conditions.ts";
import { plain } from "../../views/format.ts";
import { runsJson } from "../../views/json.ts";
import { comparisonMarkdown } from "../../views/markdown.ts";
import { renderMainTable } from "../../views/runs-table.ts";
import type { Flags } from "../options.ts";
import { print, warn, workspaceOptions } from "../terminal.ts";

export default async function compareCommand(
  references: string[],
  flags: Flags & { markdown?: boolean },
): Promise<void> {
  const { by, where } = flags;
  const { runs, comparisons, scoring } = await compare({
    ...workspaceOptions(flags),
    runs: references,
    by,
    where,
  });
  if (flags.json) await print(runsJson(runs, undefined, { comparisons }));
  else if (flags.csv) await print((await import("../../views/csv.ts")).comparisonsCsv(comparisons));
  else if (flags.markdown) await print(comparisonMarkdown(runs, comparisons));
  else {
    const filter = where === undefined ? "" : `Only the seeds where ${plain(where)}:\n`;
    await print(
      `${renderMainTable(runs, scoring)}\n${filter}${renderComparisons(runs, comparisons)}`,
    );
  }
  [...comparisonWarnings(runs, comparisons), ...conditionWarnings(runs)].forEach(warn);
}
