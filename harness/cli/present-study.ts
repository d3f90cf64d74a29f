import type { Run, Study } from "../store/format.ts";
import { outcomeOf } from "../tuning/outcome.ts";
import { cellsOf } from "../tuning/sweep.ts";
import { runsJson } from "../views/json.ts";
import { renderSweep } from "../views/sweep-table.ts";
import { renderTuning } from "../views/tune-table.ts";
import { studyWarnings } from "../views/warnings.ts";
import { sayHowToResume } from "./follow.ts";
import type { Flags } from "./options.ts";
import { applyStrict } from "./present.ts";
import { print, warn } from "./terminal.ts";

function view(
  study: Study,
  runs: Run[],
  flags: Flags,
): { json: Record<string, unknown>; text(): string } {
  const { id } = study;
  if (study.kind === "sweep") {
    const cells = cellsOf({ study, runs }, flags);
    const recommended = cells.filter((cell) => cell.recommended);
    const sweep = { id, margin: flags.margin ?? study.margin, cells, recommended };
    return { json: { sweep }, text: () => renderSweep(study, cells, flags.margin) };
  }
  const outcome = outcomeOf({ study, runs });
  const { winner, confirmed, confirmation, candidates, scale } = outcome;
  const json = {
    best: winner && { params: { ...study.template.params, ...winner }, tuned: winner, confirmed },
    comparisons: confirmation === null ? [] : [confirmation],
    tuning: { id, complete: study.complete, scale, candidates },
  };
  return { json, text: () => renderTuning(study, outcome) };
}

/** Prints a sweep or a tuning in the form that the flags ask for. */
export async function presentStudy(
  { study, runs }: { study: Study; runs: Run[] },
  flags: Flags,
): Promise<void> {
  applyStrict(runs, flags);
  const { json, text } = view(study, runs, flags);
  if (flags.csv) await print((await import("../views/csv.ts")).casesCsv(runs));
  else await print(flags.json ? runsJson(runs, undefined, json) : text());
  studyWarnings(runs).forEach(warn);
  const finished =
    study.kind === "tune" ? study.complete : runs.every(({ pending }) => pending.length === 0);
  if (!finished) sayHowToResume("It is not finished", [study.id], flags);
}
