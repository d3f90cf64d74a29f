import type { Run } from "../model/run.ts";
import type { Shown } from "../operations/show/index.ts";
import { show } from "../operations/show/index.ts";
import type { CommonOptions, Printing } from "../options/shared.ts";
import type { Review } from "../statistics/review.ts";
import { conditionWarnings } from "../views/conditions.ts";
import { runsJson } from "../views/json.ts";
import { warningsOf } from "../views/warnings.ts";
import { EXIT, interruption } from "./exit-codes.ts";
import { print, warn } from "./terminal.ts";

/** What a command prints beside its runs. */
interface Extra {
  json?: Record<string, unknown>;
  /** For each run, more fields of its cases. */
  caseJson?: Record<string, unknown>[];
  text?: string[];
}

/** With fewer shared seeds, nobody would conclude anything from the line about the run before. */
const MIN_SEEDS_TO_WARN = 5;

export function applyStrict(runs: readonly Run[], { strict }: Printing): void {
  if (strict && runs.some(({ cases }) => cases.some(({ verdict }) => verdict !== "OK")))
    process.exitCode ??= EXIT.verdict;
}

/** Prints runs in the form that the flags ask for, then their warnings. It also sets the exit code. */
export async function presentReview(
  found: Review,
  printing: Printing,
  extra: Extra = {},
): Promise<void> {
  const { runs, reviews, predecessors } = found;
  applyStrict(runs, printing);
  if (printing.csv) {
    await print((await import("../views/csv.ts")).reviewCsv(found, warn));
  } else if (printing.json) {
    await print(runsJson(runs, found, { ...extra.json, ...interruption() }, extra.caseJson));
  } else {
    await print((await import("../views/review.ts")).renderReview(found, extra.text));
  }
  warningsOf(runs).forEach(warn);
  predecessors.forEach((before, at) => {
    if (before !== undefined && (reviews[at].previous?.shared ?? 0) >= MIN_SEEDS_TO_WARN)
      conditionWarnings([before, runs[at]]).forEach(warn);
  });
}

/** What `show` gives for some ids. A command that has made runs ends with the same. */
export function showAgain(ids: readonly string[], options: CommonOptions): Promise<Shown> {
  const { config, problem, results, scale, onWarning } = options;
  return show({ runs: ids, config, problem, results, scale, onWarning });
}

export async function presentRuns(
  runs: readonly Run[],
  options: CommonOptions,
  printing: Printing,
  extra: Extra = {},
): Promise<void> {
  if (runs.length === 0) return;
  const ids = runs.map(({ header }) => header.id);
  const shown = await showAgain(ids, options);
  if (shown.kind === "runs") await presentReview(shown, printing, extra);
}
