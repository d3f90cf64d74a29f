import type { Applied } from "../model/applied.ts";
import type { Shown } from "../operations/show/index.ts";
import type { OptionValues } from "../options/option.ts";
import type { Printing, STUDY_END } from "../options/shared.ts";
import { plain } from "../views/format.ts";
import { runsJson, sweepJson, tuningJson } from "../views/json.ts";
import { renderSweep } from "../views/sweep-table.ts";
import { boundWarning } from "../views/tune-effects.ts";
import { renderTuning } from "../views/tune-table.ts";
import { studyWarnings } from "../views/warnings.ts";
import type { StudyReview } from "../workspace/run-studies/review-study.ts";
import { interruption } from "./exit-codes.ts";
import type { RunPlace } from "./follow.ts";
import { sayHowToResume } from "./follow.ts";
import { applyStrict, showAgain } from "./present.ts";
import { print, warn } from "./terminal.ts";

function jsonOf(found: StudyReview): Record<string, unknown> {
  if (found.kind === "sweep") return sweepJson(found.study, found.cells, found.margin);
  return tuningJson(found.study, found.outcome);
}

function describeApplied({ applied, lines }: Applied): string {
  if (!applied) return "Nothing is applied, because no winner is confirmed.\n";
  if (lines.length === 0) return "The winner was applied: its values are written in already.\n";
  const changes = lines.flatMap(({ file, line, before, after }) => [
    `${file}:${line}`,
    ...(before === null ? [] : [`  - ${before}`]),
    `  + ${after}`,
  ]);
  return plain(`Applied:\n${changes.join("\n")}\n`);
}

/** Prints a sweep or a tuning in the form that the flags ask for. `more` is further text. */
export async function presentStudy(
  found: Shown & StudyReview,
  place: RunPlace,
  printing: Printing,
  { more = [], justApplied }: { more?: string[]; justApplied?: Applied } = {},
): Promise<void> {
  const applied = justApplied ?? (found.isApplied ? { applied: true, lines: [] } : undefined);
  const { study, runs, complete } = found;
  applyStrict(runs, printing);
  if (printing.csv) {
    await print((await import("../views/csv.ts")).casesCsv(runs));
  } else if (printing.json) {
    await print(runsJson(runs, undefined, { ...jsonOf(found), applied, ...interruption() }));
  } else {
    const text =
      found.kind === "sweep"
        ? renderSweep(found, printing.verbose)
        : renderTuning(found.study, found.outcome, {
            isApplied: applied?.applied,
            verbose: printing.verbose,
          });
    await print(
      [text, ...more, ...(applied === undefined ? [] : [describeApplied(applied)])].join("\n"),
    );
  }
  studyWarnings(runs).forEach(warn);
  const bound =
    found.kind === "tune" && complete ? boundWarning(found.study, found.outcome.effects) : null;
  if (bound !== null) warn(bound);
  if (!complete) sayHowToResume("It is not finished", [study.id], place);
}

type StudyEnd = OptionValues<typeof STUDY_END>;

/** Does work that may end a sweep or a tuning, and prints that. Returns what the work gave, if it ended none. */
export async function presentingStudy<Result>(
  place: RunPlace,
  printing: Printing,
  work: (callbacks: StudyEnd) => Promise<Result>,
): Promise<Result | null> {
  let id: string | undefined;
  let justApplied: Applied | undefined;
  try {
    const result = await work({
      onEnd(study) {
        id = study.id;
      },
      onApplied(applied) {
        justApplied = applied;
      },
    });
    return id === undefined ? result : null;
  } catch (error) {
    // Under --json, the error is the one document.
    if (printing.json) id = undefined;
    throw error;
  } finally {
    // The result is worth printing even if the winner cannot be written in.
    const shown = id === undefined ? null : await showAgain([id], place);
    if (shown !== null && shown.kind !== "runs")
      await presentStudy(shown, place, printing, { justApplied });
  }
}
