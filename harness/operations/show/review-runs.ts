import type { RunHistory } from "../../model/digest.ts";
import { selectRuns } from "../../model/digest.ts";
import type { Run } from "../../model/run.ts";
import { languageOf } from "../../programs/languages/index.ts";
import { bestsFor } from "../../statistics/best-scores.ts";
import { Duel, isDuel } from "../../statistics/duel.ts";
import { mainComparison } from "../../statistics/main-comparison.ts";
import type { Questions, Review } from "../../statistics/review.ts";
import { reviewRun } from "../../statistics/review.ts";
import { predecessor } from "../../statistics/run-before.ts";
import { groupBy } from "../../statistics/scores.ts";
import type { SearchFinding } from "../../statistics/search-faults.ts";
import { searchFindings } from "../../statistics/search-faults.ts";
import type { Store } from "../../store/store.ts";
import { scopeOf, scoringOf } from "../../workspace/name-runs/scope.ts";
import { readTraces } from "../../workspace/read-cases/stored-case.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The traces of so many cases are read. */
const MAX_TRACED_CASES = 200;

function findingsOf(store: Store, { header, cases }: Run): SearchFinding[] {
  const traced = cases.filter(({ traces }) => traces !== undefined).slice(0, MAX_TRACED_CASES);
  return searchFindings(
    traced.map((record) => ({ seed: record.seed, traces: readTraces(store, header.id, record) })),
  );
}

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
    return {
      ...reviewRun(run, { scale, bests, earlierBests, predecessor: predecessors[at] }, questions),
      searchFindings: questions.metrics ? findingsOf(store, run) : undefined,
    };
  });
  const duel = isDuel(runs)
    ? new Duel(
        runs,
        options.scale ??
          runs[0].header.untilDecided?.scale ??
          scoring.get(runs[0].header.problem.name)?.scale,
      ).result()
    : undefined;
  const debuggable = runs.filter(
    ({ header }) => header.program.kind === "command" && languageOf(header).findCode !== undefined,
  );
  const [only, ...others] = scoring.values();
  const compared =
    duel === undefined && others.length === 0
      ? mainComparison(runs, predecessors[0], only)
      : undefined;
  return { runs, scoring, reviews, predecessors, debuggable, duel, compared };
}
