import type { Applied } from "../operations/apply.ts";
import type { StudyReview } from "../operations/review.ts";
import { reviewStoredStudy } from "../operations/review.ts";
import { plain } from "../views/format.ts";
import { runsJson, sweepJson, tuningJson } from "../views/json.ts";
import { renderSweep } from "../views/sweep-table.ts";
import { boundWarning } from "../views/tune-effects.ts";
import { splitCode } from "../views/tune-split.ts";
import { renderTuning } from "../views/tune-table.ts";
import { studyWarnings } from "../views/warnings.ts";
import { sayHowToResume } from "./follow.ts";
import type { Flags } from "./options.ts";
import { applyStrict } from "./present.ts";
import { print, warn, workspaceOptions } from "./terminal.ts";

function jsonOf(found: StudyReview): Record<string, unknown> {
  if (found.kind === "sweep") return sweepJson(found.study, found.cells, found.margin);
  const { study, outcome } = found;
  return tuningJson(study, outcome, outcome.split && splitCode(study, outcome.split));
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
  found: StudyReview,
  flags: Flags,
  { more = [], applied }: { more?: string[]; applied?: Applied } = {},
): Promise<void> {
  const { study, runs, complete } = found;
  applyStrict(runs, flags);
  if (flags.csv) {
    await print((await import("../views/csv.ts")).casesCsv(runs));
  } else if (flags.json) {
    await print(runsJson(runs, undefined, { ...jsonOf(found), applied }));
  } else {
    const text =
      found.kind === "sweep"
        ? renderSweep(found.study, found.cells, found.margin)
        : renderTuning(found.study, found.outcome, applied?.applied);
    await print(
      [text, ...more, ...(applied === undefined ? [] : [describeApplied(applied)])].join("\n"),
    );
  }
  studyWarnings(runs).forEach(warn);
  const bound =
    found.kind === "tune" && complete ? boundWarning(found.study, found.outcome.effects) : null;
  if (bound !== null) warn(bound);
  if (!complete) sayHowToResume("It is not finished", [study.id], flags);
}

/** The same by its id. */
export async function presentStoredStudy(id: string, flags: Flags): Promise<void> {
  const found = await reviewStoredStudy(id, workspaceOptions(flags));
  if (found !== null) await presentStudy(found, flags);
}
