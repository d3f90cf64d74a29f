/** Judges one stored case again, without running its solver or its tester. */

import type { CasePart, CaseRecord } from "../../model/case.ts";
import { JudgeError } from "../../model/errors.ts";
import { mentions, templatesRead } from "../../model/placeholders.ts";
import type { RunHeader } from "../../model/run.ts";
import { readsOutputOf } from "../../model/steps.ts";
import type { ProblemDefinition } from "../../model/task.ts";
import { judgeAttempt } from "../../problems/judge-result.ts";
import type { Attempt } from "../../programs/attempt.ts";
import { bareAttempt } from "../../programs/attempt.ts";
import { scoreFinder } from "../../programs/printed.ts";
import { testerReportOf, withRefusal } from "../../programs/testers/report.ts";
import type { Store } from "../../store/store.ts";
import type { Payload } from "../../system/files/payload.ts";
import { EMPTY } from "../../system/files/payload.ts";
import type { JobSlot } from "../../system/job-slot.ts";
import type { Workspace } from "../workspace.ts";
import { storedInput, whyNoPart } from "./stored-case.ts";

/** Whether a scorer could give the case another result. */
export function canBeJudgedAgain(record: CaseRecord): boolean {
  const { verdict, tester } = record;
  if (verdict === "JE") return !record.beforeJudging && record.output !== undefined;
  return (verdict === "OK" || verdict === "WA") && !tester?.refused && !record.beforeJudging;
}

/** Why no stored answer of this run can be judged by that problem; null if they can be. */
export function whyNotJudgeable({ program }: RunHeader, problem: ProblemDefinition): string | null {
  if (program.kind === "imported") return "it was imported, and has no outputs";
  if (problem.kind !== "external" || problem.judgeSteps.length === 0) return null;
  const steps = program.kind === "command" ? program.steps : [];
  if (problem.judgeSteps.some((step) => readsOutputOf(step, steps)))
    return "its scorer reads a file that is not stored with each case";
  const readsAnswer =
    problem.answerFile !== undefined ||
    mentions(problem.judgeSteps.flatMap(templatesRead), "output");
  return readsAnswer ? null : "its scorer does not read the stored answer; give it {output}";
}

/** What the case's program printed, and what its tester said, as far as the problem asks for that. */
function storedAttempt(
  store: Store,
  header: RunHeader,
  record: CaseRecord,
  problem: ProblemDefinition,
): Attempt {
  const read = (part: CasePart): Payload => {
    const payload = store.part(header.id, record, part);
    if (payload !== null) return payload;
    throw new JudgeError(whyNoPart(store, header, record, part));
  };
  const attempt = { ...bareAttempt(read("output")), timeLimitMs: header.limits.timeMs };
  if (problem.kind !== "external" || problem.scoreStreams.program.length === 0) return attempt;
  const { tester } = record;
  if (tester?.score != null)
    return { ...attempt, tester, printed: { text: tester.score, lines: tester.lines } };
  const log = record.log === undefined ? EMPTY : read("log");
  const streams = { stdout: attempt.output, stderr: log };
  const printed = scoreFinder(problem.pattern, problem.scoreStreams.program, store.warn)(streams);
  return { ...attempt, log, printed, tester: problem.tester && testerReportOf(printed, log) };
}

/** The case as `problem` judges it. Throws a `JudgeError` if its input or its answer is gone. */
export async function judgeAgain(
  { store, local }: Workspace,
  header: RunHeader,
  record: CaseRecord,
  problem: ProblemDefinition,
  slot: JobSlot,
): Promise<CaseRecord> {
  const open = await local.problems.get(problem);
  const attempt = storedAttempt(store, header, record, problem);
  // If the tester's words are neither stored with the case nor in its log, a WA may be the tester's.
  const mayBeRefusal = record.tester === undefined && attempt.tester?.score === null;
  if (record.verdict === "WA" && mayBeRefusal) return record;
  const input = await storedInput(store, open, record, slot);
  const result = await judgeAttempt(open, input, attempt, slot);
  await open.watch?.check();
  return {
    ...record,
    toolFailed: undefined,
    ...result,
    metrics: { ...record.metrics, ...input.metrics, ...result.metrics },
    metricNames: { ...record.metricNames, input: Object.keys(input.metrics) },
    tester: withRefusal(attempt.tester, problem),
  };
}
