/** What `show` says about runs. `run`, `sweep` and the like end with the same. */

import type { RunHistory } from "../model/digest.ts";
import { selectRuns } from "../model/digest.ts";
import type { Run } from "../model/run.ts";
import type { Study, SweepStudy, TuneStudy } from "../model/study.ts";
import { bestsFor } from "../statistics/best-scores.ts";
import { Duel, isDuel } from "../statistics/duel.ts";
import type { Questions, Review } from "../statistics/review.ts";
import { reviewRun } from "../statistics/review.ts";
import { predecessor } from "../statistics/run-before.ts";
import { groupBy } from "../statistics/scores.ts";
import type { Scoring } from "../statistics/scoring.ts";
import type { SweepCell } from "../statistics/sweep-matrix.ts";
import { cellsOf } from "../statistics/sweep-matrix.ts";
import type { Store } from "../store/store.ts";
import { loadStudy, readStudy } from "../store/studies.ts";
import type { TuneOutcome } from "../tuning/outcome.ts";
import { outcomeOf } from "../tuning/outcome.ts";
import { withMeasures } from "./measure.ts";
import { scopeOf, scoringOf } from "./scope.ts";
import { isComplete } from "./studies.ts";
import type { Workspace, WorkspaceOptions } from "./workspace.ts";
import { inWorkspace } from "./workspace.ts";

/** A sweep or a tuning, with what it has found. */
export type StudyReview = { runs: Run[]; complete: boolean } & (
  | { kind: "sweep"; study: SweepStudy; cells: SweepCell[]; margin: number }
  | { kind: "tune"; study: TuneStudy; outcome: TuneOutcome }
);

function predecessorOf(
  store: Store,
  history: RunHistory,
  run: Run,
  isAlone: boolean,
): Run | undefined {
  const id = predecessor(history, run.header.id);
  const before = id === undefined ? undefined : store.readById(id);
  // A table of several solvers compares them already. Only a solver's own past adds to that.
  return isAlone || before?.header.solver === run.header.solver ? before : undefined;
}

/** `runs` have their measured metrics already. */
export async function reviewRuns(
  workspace: Workspace,
  runs: Run[],
  questions: Questions = {},
): Promise<Review> {
  const { store, options } = workspace;
  const scope = await scopeOf(workspace);
  const history = store.history();
  const byProblem = groupBy(runs, ({ header }) => header.problem.name);
  const scoring = new Map(
    [...byProblem].map(([name, own]) => [name, scoringOf(history, scope, own)]),
  );
  const predecessors = runs.map((run) => predecessorOf(store, history, run, runs.length === 1));
  const reviews = runs.map((run, at) => {
    const { problem, createdAt } = run.header;
    const { scale, bests } = scoring.get(problem.name) as ReturnType<typeof scoringOf>;
    const earlier = selectRuns(history, (header) => header.createdAt <= createdAt);
    const earlierBests =
      earlier.runs.length === history.runs.length ? bests : bestsFor(earlier, [run]);
    return reviewRun(run, { scale, bests, earlierBests, predecessor: predecessors[at] }, questions);
  });
  const duel = isDuel(runs)
    ? new Duel(
        runs,
        options.scale ??
          runs[0].header.untilDecided?.scale ??
          scoring.get(runs[0].header.problem.name)?.scale,
      ).result()
    : undefined;
  return { runs, scoring, reviews, predecessors, duel };
}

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

/** The review of runs that another operation has just returned. */
export function review(runs: readonly Run[], options: WorkspaceOptions): Promise<Review> {
  return inWorkspace(options, { config: "optional" }, async (workspace) =>
    reviewRuns(workspace, await withMeasures(workspace, runs)),
  );
}

/** The review of a sweep or a tuning, by its id. Null if its file cannot be read. */
export function reviewStoredStudy(
  id: string,
  options: WorkspaceOptions,
): Promise<StudyReview | null> {
  return inWorkspace(options, { config: "optional" }, async (workspace) => {
    const { store } = workspace;
    const study = readStudy(store, id);
    return study && reviewStudy(workspace, loadStudy(store, study, store.history()));
  });
}
