import { UsageError } from "../model/errors.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import type { Catalogue } from "../report/data.ts";
import { renderPage } from "../report/html.ts";
import { Results } from "../report/results.ts";
import { savedAnswers } from "../report/saved-answers.ts";
import type { Store } from "../store/store.ts";
import { WrittenFiles } from "../store/written-files.ts";
import { findRun } from "../workspace/name-runs/find-runs.ts";
import { findStudy } from "../workspace/name-runs/find-studies.ts";
import type { RunScope } from "../workspace/name-runs/scope.ts";
import { inWorkspace } from "../workspace/open.ts";

export type ReportOptions = OptionsOf<"report">;

const MAX_RUNS = 20;
const MAX_STUDIES = 10;

async function newestPart(results: Results): Promise<Catalogue> {
  const { catalogue } = await results.ofProblem(results.usualProblem);
  const { runs, studies, shown, best } = catalogue;
  return {
    ...catalogue,
    runs: runs.filter(
      ({ id }, at) => at >= runs.length - MAX_RUNS || shown.includes(id) || id === best,
    ),
    studies: studies.slice(-MAX_STUDIES),
  };
}

function findNamed(
  store: Store,
  reference: string,
  scope: RunScope,
): { id: string; problem: string; isStudy: boolean } {
  const study = findStudy(store, [reference], scope);
  if (study !== null) return { id: study.id, problem: study.template.problem.name, isStudy: true };
  const { id, problem } = findRun(store, reference, scope).header;
  return { id, problem: problem.name, isStudy: false };
}

async function namedPart(results: Results, references: readonly string[]): Promise<Catalogue> {
  const named = references.map((reference) => findNamed(results.store, reference, results.scope));
  const problems = [...new Set(named.map(({ problem }) => problem))];
  if (problems.length > 1)
    throw new UsageError(
      `one report is of one problem, but these runs are of ${problems.join(" and ")}`,
    );
  const { catalogue, history, entryOf } = await results.ofProblem(problems[0]);
  const shown = [...new Set(named.flatMap(({ id, isStudy }) => (isStudy ? [] : id)))];
  return {
    ...catalogue,
    runs: history.runs.flatMap(({ header: { id } }) => (shown.includes(id) ? entryOf(id) : [])),
    studies: catalogue.studies.filter((study) =>
      named.some(({ id, isStudy }) => isStudy && id === study.id),
    ),
    best: shown.find((id) => id === catalogue.best) ?? null,
    shown,
  };
}

/** `seedbed report`: one HTML file that needs nothing else. It has every score, and as many outputs as fit. */
export function report(options: ReportOptions = {}): Promise<string> {
  return inWorkspace(COMMANDS.report, options, async (workspace) => {
    const { runs: named = [], out, force } = workspace.options;
    const written = new WrittenFiles(workspace.store, "report");
    if (out !== undefined) written.check(out, force);
    const results = await Results.read(workspace, () => "");
    const part = await (named.length > 0 ? namedPart(results, named) : newestPart(results));
    const { problem, runs, studies } = part;
    if (problem === null || runs.length + studies.length === 0)
      throw new UsageError(`there are no runs to report in ${workspace.store.folder}`);
    const catalogue = {
      ...part,
      problem,
      problems: [problem],
      studyRuns: [],
      hasWebVisualiser: false,
      configFault: undefined,
    };
    const page = renderPage(await savedAnswers(results, workspace, catalogue));
    if (out !== undefined) written.write(out, page, force);
    return page;
  });
}
