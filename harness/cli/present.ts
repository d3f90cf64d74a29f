import type { Run } from "../model/run.ts";
import type { Shown } from "../operations/show/index.ts";
import { show } from "../operations/show/index.ts";
import type { CommonOptions, Printing } from "../options/shared.ts";
import type { Review } from "../statistics/review.ts";
import { conditionWarnings, limitsWarning } from "../views/conditions.ts";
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
  /** The first lines, if they are not the comparison. */
  answer?: string[];
}

/** With fewer shared seeds, nobody would conclude anything from a comparison. */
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
  const { runs, compared } = found;
  applyStrict(runs, printing);
  if (printing.csv) {
    await print((await import("../views/csv.ts")).reviewCsv(found, warn));
  } else if (printing.json) {
    await print(runsJson(runs, found, { ...extra.json, ...interruption() }, extra.caseJson));
  } else {
    const { renderReview } = await import("../views/review.ts");
    const { answer, text: more } = extra;
    await print(renderReview(found, { answer, more, verbose: printing.verbose }));
  }
  warningsOf(runs).forEach(warn);
  if (compared === undefined || extra.answer !== undefined) return;
  const limits = limitsWarning([...compared.runs, ...runs]);
  if (limits !== null) warn(limits);
  if (runs.length === 1 && compared.comparison.pairs >= MIN_SEEDS_TO_WARN)
    conditionWarnings(compared.runs).forEach(warn);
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
