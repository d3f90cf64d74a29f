import type { CaseRecord } from "../model/case.ts";
import { UsageError } from "../model/errors.ts";
import { judgeIdOf } from "../model/judge.ts";
import { withOpened } from "../model/opened-files.ts";
import type { Run } from "../model/run.ts";
import { FORMAT_VERSION } from "../model/run.ts";
import { judgingBy } from "../model/steps.ts";
import type { ExternalProblem, JudgeVersion, ProblemDefinition } from "../model/task.ts";
import { blameAnswer, provesJudge } from "../model/tool-failure.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import { judgeFailure } from "../problems/judge-result.ts";
import { withJudgeVersion } from "../problems/judge-version.ts";
import type { Journal } from "../store/journal.ts";
import { closeAll } from "../store/journal.ts";
import { findRuns } from "../workspace/name-runs/find-runs.ts";
import { findStudy } from "../workspace/name-runs/find-studies.ts";
import { scopeOf } from "../workspace/name-runs/scope.ts";
import { inWorkspace } from "../workspace/open.ts";
import {
  canBeJudgedAgain,
  judgeAgain,
  whyNotJudgeable,
} from "../workspace/read-cases/judge-again.ts";
import type { Workspace } from "../workspace/workspace.ts";

export type RescoreOptions = OptionsOf<"rescore">;

export interface Rescored {
  run: Run;
  /** How many cases have another score or verdict now. */
  changed: number;
}

/** The config's form of the run's problem, which has today's scorer; or else the run's own. */
async function todaysProblem(
  workspace: Workspace,
  stored: ProblemDefinition,
): Promise<ProblemDefinition> {
  // `--problem` may be the name of a stored problem that no config describes.
  const namesStored = workspace.options.problem === stored.name;
  const selected = await workspace.problem().catch((error: unknown) => {
    if (!namesStored || workspace.config.problem?.name === stored.name) throw error;
  });
  if (selected?.definition.name === stored.name) return workspace.builtProblem();
  if (stored.kind !== "module") return stored;
  throw new UsageError(
    `give the module of ${stored.name} with --problem, or its config with --config`,
  );
}

/** Today's scorer with the run's own tester, because a tester cannot be asked again. */
async function newProblem(
  workspace: Workspace,
  stored: ProblemDefinition,
): Promise<ProblemDefinition> {
  const { store } = workspace;
  const today = await todaysProblem(workspace, stored);
  if (today.kind !== "external") return today;
  const { tester, judgeVersion } =
    stored.kind === "external" ? stored : ({} as Partial<ExternalProblem>);
  const isSameCommand = JSON.stringify(tester) === JSON.stringify(today.tester);
  const now = withJudgeVersion<ExternalProblem>(
    { ...today, judgeVersion: undefined, tester: isSameCommand ? tester : undefined },
    store,
  );
  if (tester === undefined && isSameCommand) return now;
  const version = now.judgeVersion as JudgeVersion;
  if (tester !== undefined && (judgeVersion?.tester ?? version.tester) !== version.tester)
    store.warn(
      "the tester has changed too, and a tester cannot judge a stored answer. To use the new one, run the solver again.",
    );
  return {
    ...now,
    tester,
    scoreStreams: judgingBy(now.judgeSteps[0]?.command, tester).scoreStreams,
    judgeVersion: {
      ...version,
      tester: judgeVersion?.tester ?? version.tester,
      testerFiles: judgeVersion?.testerFiles,
    },
  };
}

/** Every case of the run, as the problem judges it. Nothing is stored. */
async function judgeRun(
  workspace: Workspace,
  { header, cases }: Run,
  problem: ProblemDefinition,
): Promise<CaseRecord[]> {
  const refuse = (cause: string): UsageError =>
    new UsageError(`run ${header.id} is left as it was: ${cause}`);
  const obstacle = whyNotJudgeable(header, problem);
  if (obstacle !== null) throw refuse(obstacle);
  const judged = [...cases];
  const places = [...cases.keys()].filter((at) => canBeJudgedAgain(cases[at]));
  await workspace.local.forEach(places, async (at, slot) => {
    const record = cases[at];
    judged[at] = await judgeAgain(workspace, header, record, problem, slot).catch(
      (error: unknown): CaseRecord => {
        const { message } = judgeFailure(error);
        if (record.verdict !== "JE") throw refuse(`seed ${record.seed}: ${message}`);
        return record;
      },
    );
  });
  const works = places.some((at) => provesJudge(judged[at])) || workspace.store.hasJudged(problem);
  const lost = judged.find(({ verdict }, at) => verdict === "JE" && cases[at].verdict !== "JE");
  if (!works && lost !== undefined) throw refuse(`seed ${lost.seed}: ${lost.message}`);
  const judge = judgeIdOf(problem);
  return judged.map((record) => ({
    ...(works ? blameAnswer(record) : record),
    judge,
    beforeJudging:
      record.verdict === "JE" && !canBeJudgedAgain(record) ? true : record.beforeJudging,
  }));
}

/**
 * `seedbed rescore`: judges stored answers with today's scorer. Either every case gets its new
 * result or none does: the new lines of a journal count only once the run's header names them.
 */
export function rescore(options: RescoreOptions = {}): Promise<Rescored[]> {
  return inWorkspace(COMMANDS.rescore, options, async (workspace) => {
    const { store } = workspace;
    const { runs: references = [] } = workspace.options;
    const scope = await scopeOf(workspace);
    const study = references.join() === "last" ? null : findStudy(store, references, scope);
    const named = study === null ? findRuns(store, references, scope) : [];
    // The runs of a sweep or a tuning are compared with each other, so they all get the same scorer.
    const studies = new Set([study?.id, ...named.map(({ header }) => header.study)]);
    const related = store
      .history()
      .runs.filter(({ header }) => header.study !== undefined && studies.has(header.study));
    const found = [...named, ...related];
    const journals = new Map<string, Journal>();
    try {
      for (const id of new Set(found.map(({ header }) => header.id)))
        journals.set(id, store.journal(id));
      const before = [...journals.keys()].map((id) => store.readById(id));
      const rescoredAt = new Date().toISOString();
      const after: Run[] = [];
      for (const run of before) {
        const problem = await newProblem(workspace, run.header.problem);
        const cases = await judgeRun(workspace, run, problem);
        const { watch } = await workspace.local.problems.get(problem);
        const header = { ...run.header, problem, rescoredAt, format: FORMAT_VERSION };
        after.push({
          header: withOpened(header, { scorer: watch?.opened.scorer }),
          cases,
          pending: run.pending,
        });
      }
      for (const { header, cases } of after) {
        const journal = journals.get(header.id) as Journal;
        for (const record of cases) journal.appendRecord(record, rescoredAt);
        journal.sync();
      }
      store.save(...after.map(({ header }) => header));
      return after.map((run, place) => {
        const old = before[place].cases;
        const differs = ({ score, verdict }: CaseRecord, at: number): boolean =>
          score !== old[at].score || verdict !== old[at].verdict;
        return { run, changed: run.cases.filter(differs).length };
      });
    } finally {
      closeAll(journals.values());
    }
  });
}
