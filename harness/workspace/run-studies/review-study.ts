import type { Run } from "../../model/run.ts";
import type { Study, SweepStudy, TuneStudy } from "../../model/study.ts";
import type { Questions } from "../../statistics/review.ts";
import type { Scoring } from "../../statistics/scoring.ts";
import type { SweepCell } from "../../statistics/sweep-matrix.ts";
import { cellsOf } from "../../statistics/sweep-matrix.ts";
import type { TuneOutcome } from "../../tuning/outcome.ts";
import { outcomeOf } from "../../tuning/outcome.ts";
import { withMeasures } from "../choose-inputs/measure.ts";
import { scopeOf, scoringOf } from "../name-runs/scope.ts";
import type { Workspace } from "../workspace.ts";
import { isComplete } from "./study-runs.ts";

/** A sweep or a tuning, with what it has found. */
export type StudyReview = { runs: Run[]; complete: boolean } & (
  | { kind: "sweep"; study: SweepStudy; cells: SweepCell[]; margin: number }
  | { kind: "tune"; study: TuneStudy; outcome: TuneOutcome }
);

export async function reviewStudy(
  workspace: Workspace,
  { study, runs: stored }: { study: Study; runs: Run[] },
  view: Pick<Questions, "by" | "margin"> = {},
): Promise<StudyReview> {
  const { store, options } = workspace;
  const runs = await withMeasures(workspace, stored);
  const shared = { runs, complete: isComplete(study, runs) };
  const scoring: Scoring =
    runs.length === 0 ? {} : scoringOf(store.history(), await scopeOf(workspace), runs);
  const scale = options.scale ?? study.scale ?? scoring.scale;
  if (study.kind === "tune")
    return {
      ...shared,
      kind: "tune",
      study,
      outcome: outcomeOf({ study: { ...study, scale }, runs }),
    };
  const cells = cellsOf(
    { study, runs },
    { by: view.by, margin: view.margin, bests: scoring.bests, scale },
  );
  return { ...shared, kind: "sweep", study, cells, margin: view.margin ?? study.margin };
}
