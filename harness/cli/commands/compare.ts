import { UsageError } from "../../errors.ts";
import { compare } from "../../statistics/compare.ts";
import { findRuns, headersOf } from "../../store/references.ts";
import { comparisonWarnings } from "../../views/comparison.ts";
import { renderComparisons } from "../../views/comparison-table.ts";
import { plain } from "../../views/format.ts";
import { runsJson } from "../../views/json.ts";
import { comparisonMarkdown } from "../../views/markdown.ts";
import { renderMainTable } from "../../views/runs-table.ts";
import { machinesWarning } from "../../views/warnings.ts";
import type { Flags } from "../options.ts";
import { openStore, print, warn } from "../terminal.ts";

export default async function compareCommand(
  given: string[],
  flags: Flags & { markdown?: boolean },
): Promise<void> {
  const store = openStore(flags);
  const { scale, by, where, problem } = flags;
  const runs = findRuns(store, given.length > 1 ? given : [given[0] ?? "last~1", "last"], problem);
  const others = scale === "relative" ? headersOf(store, runs[0].header.problem.name) : [];
  const unread = others.filter(
    ({ id, excluded }) => !excluded && !runs.some(({ header }) => header.id === id),
  );
  const comparisons = compare(runs, {
    scale,
    by,
    where,
    known: unread.map((header) => store.read(header)),
  });
  if (comparisons.every(({ pairs }) => pairs === 0)) {
    const none = "the runs have no input in common; add seeds with `seedbed resume RUN --seeds S`";
    throw new UsageError(
      where === undefined ? none : `no seed that the runs share has ${where} in the baseline`,
    );
  }
  if (flags.json) await print(runsJson(runs, undefined, { comparisons }));
  else if (flags.csv) await print((await import("../../views/csv.ts")).comparisonsCsv(comparisons));
  else if (flags.markdown) await print(comparisonMarkdown(runs, comparisons));
  else
    await print(
      `${renderMainTable(runs)}\n${where === undefined ? "" : `Only the seeds where ${plain(where)}:\n`}${renderComparisons(runs, comparisons)}`,
    );
  [...comparisonWarnings(runs, comparisons), ...machinesWarning(runs)].forEach(warn);
}
