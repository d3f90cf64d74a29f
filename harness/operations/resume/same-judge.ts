/** Keeps `resume` from adding one judge's scores to another's. */

import type { CaseRecord } from "../../model/case.ts";
import { UsageError } from "../../model/errors.ts";
import { judgeOf, judgesDiffer, testersDiffer } from "../../model/judge.ts";
import type { Run, RunHeader } from "../../model/run.ts";
import type { ProblemDefinition } from "../../model/task.ts";
import { judgeFailure } from "../../problems/judge-result.ts";
import { withPresentJudge } from "../../workspace/choose-problem/tools.ts";
import { judgeAgain, whyNotJudgeable } from "../../workspace/read-cases/judge-again.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** How many stored cases are judged again, if they did not record their judge. */
const SAMPLE = 5;

async function givesSameScores(
  workspace: Workspace,
  { header, cases }: Run,
  problem: ProblemDefinition,
): Promise<boolean> {
  if (whyNotJudgeable(header, problem) !== null) return true;
  const stored = cases.filter(
    (record) => record.verdict === "OK" && workspace.store.part(header.id, record, "output"),
  );
  for (const record of stored.slice(0, SAMPLE)) {
    const again = await judgeAgain(workspace, header, record, problem, workspace.slot).catch(
      judgeFailure,
    );
    if (again.verdict !== "JE" && (again as CaseRecord).score !== record.score) return false;
  }
  return true;
}

function refusal({ id, study, problem: before }: RunHeader, now: ProblemDefinition): UsageError {
  const mixed = "and one run cannot hold the scores of two";
  return new UsageError(
    testersDiffer(judgeOf(before), judgeOf(now))
      ? `the tester has changed since run ${id}, ${mixed} testers. Start a new run, or restore the old tester.`
      : `the scorer has changed since run ${id}, ${mixed} scorers. ` +
          `Judge the stored answers again with \`seedbed rescore ${study ?? id}\`, and then resume.`,
  );
}

/** The run's problem with today's version of its judge. Throws if another judge has scored the run. */
export async function problemToResume(workspace: Workspace, run: Run): Promise<ProblemDefinition> {
  const { header, cases } = run;
  const now = withPresentJudge(header.problem, workspace.store);
  if (!cases.some(({ verdict }) => verdict === "OK" || verdict === "WA")) return now;
  const changed =
    judgesDiffer(judgeOf(header.problem), judgeOf(now)) ||
    (cases.some(({ judge }) => judge === undefined) &&
      !(await givesSameScores(workspace, run, now)));
  if (changed) throw refusal(header, now);
  return now;
}

/** Makes one of the run's inputs again, to see whether the generator still makes the same. */
export async function warnOfNewInputs(workspace: Workspace, { header, cases }: Run): Promise<void> {
  const record = cases.find(({ inputHash }) => inputHash !== null);
  if (record === undefined || header.problem.kind !== "external") return;
  const problem = await workspace.local.problems.get(header.problem);
  const now = await problem.input(record.seed, workspace.slot).catch(judgeFailure);
  if ("hash" in now && now.hash !== record.inputHash)
    workspace.warn(
      `seed ${record.seed} has another input now than in run ${header.id}, so the run will mix old inputs and new ones. To keep them apart, start a new run.`,
    );
}

/** Refuses a study of which only some runs were rescored. */
export function checkOneJudge(runs: readonly Run[], problems: readonly ProblemDefinition[]): void {
  const odd = problems.findIndex((problem) => judgesDiffer(judgeOf(problem), judgeOf(problems[0])));
  if (odd >= 0) throw refusal(runs[odd].header, problems[0]);
}
