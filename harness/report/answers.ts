/** Answers the page's questions. A question about something that does not exist gets a `UsageError`. */

import type { CaseRecord } from "../model/case.ts";
import { UsageError } from "../model/errors.ts";
import type { RunHeader } from "../model/run.ts";
import { withoutUnusedFiles } from "../programs/snapshots/unused-files.ts";
import { loadStudy, readStudy, studyIds } from "../store/studies.ts";
import { withMeasures } from "../workspace/choose-inputs/measure.ts";
import { findCase } from "../workspace/read-cases/stored-case.ts";
import { reviewStudy } from "../workspace/run-studies/review-study.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { AnswerOf, QueryOf, Topic } from "./data.ts";
import { detailOf, pictureOf } from "./detail.ts";
import { fitted } from "./html.ts";
import type { Results } from "./results.ts";
import { bestsDataOf, changesOf, runDataOf, sourceOf } from "./run-data.ts";
import { filesDataOf } from "./solver-pictures.ts";
import { studyDataOf } from "./study-data.ts";

export type Answers = {
  [Name in Exclude<Topic, "stamp" | "webVisualiser">]: (
    query: QueryOf<Name>,
  ) => Promise<AnswerOf<Name>>;
};

export function answersFrom(results: Results, workspace: Workspace): Answers {
  const { store } = results;
  const caseOf = ({ run, seed }: QueryOf<"case">): [RunHeader, CaseRecord] => {
    const whole = results.run(run);
    return [whole.header, findCase(whole, seed)];
  };
  return {
    problem: async () => results.usualProblem,
    catalogue: async ({ problem }) => (await results.ofProblem(problem)).catalogue,
    async run({ run: id }) {
      const [run] = await withMeasures(workspace, [results.run(id)]);
      return runDataOf({ ...run, header: withoutUnusedFiles(run.header, store) });
    },
    bests: ({ run }) => bestsDataOf(results, run),
    async changes({ problem, block }) {
      const { runs } = (await results.ofProblem(problem)).catalogue;
      return changesOf(results, problem, runs, Number(block) || 0);
    },
    source: async ({ hash }) => sourceOf(store, hash),
    async study({ study: id }) {
      const study = studyIds(store).includes(id) ? readStudy(store, id) : null;
      if (study === null)
        throw new UsageError(`there is no sweep or tuning "${id}" in ${store.folder}`);
      return studyDataOf(await reviewStudy(workspace, loadStudy(store, study, results.history)));
    },
    case: (query) => detailOf(workspace, ...caseOf(query)),
    files: async (query) => filesDataOf(store, ...caseOf(query)),
    picture: async (query) => fitted(await pictureOf(workspace, ...caseOf(query))),
  };
}
