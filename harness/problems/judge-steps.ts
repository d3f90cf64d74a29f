import { resolve } from "node:path";
import type { Judgement, Metrics } from "../../contracts/index.ts";
import { JudgeError } from "../model/errors.ts";
import type { Values } from "../model/placeholders.ts";
import { fill } from "../model/placeholders.ts";
import { compilePattern } from "../model/score-pattern.ts";
import type { ExternalProblem } from "../model/task.ts";
import type { Attempt, Input, PrintedScore } from "../programs/attempt.ts";
import { noScoreHint, noScoreLine } from "../programs/no-score.ts";
import type { ScoreFinder } from "../programs/printed.ts";
import { dataLines, judgePrintedScore, scoreFinder } from "../programs/printed.ts";
import { placeStep, saveStreams, saveTo, withoutCaseFiles } from "../programs/step-files.ts";
import { givesPoints, isTestlibRefusal, testlibPoints } from "../programs/testlib.ts";
import { runTool } from "../programs/tool.ts";
import type { Payload } from "../system/files/payload.ts";
import { EMPTY } from "../system/files/payload.ts";
import type { JobSlot } from "../system/job-slot.ts";
import { lastLines, withLastLines, withLines } from "../system/processes/ending.ts";
import type { JudgeWatch } from "./judge-version.ts";
import type { OpenProblem } from "./problem.ts";

/** The judge gets its own copies of the input and the answer, which nothing else has changed. */
export function judgeValues({ seed, data }: Input, output: Payload, slot: JobSlot): Values {
  return { seed, input: slot.copy(data, "judge-input"), output: slot.copy(output, "answer") };
}

/** Why a solver that must score itself has no score. */
function unscored(
  { output, log }: Attempt,
  { pattern, scoreStreams }: ExternalProblem,
  findOnStdout: ScoreFinder,
): string {
  const cause = `the solver ${noScoreLine(pattern)} on ${scoreStreams.program.join(" or ")}, and the problem has no scorer`;
  const misplaced = findOnStdout({ stdout: output, stderr: EMPTY });
  const hint = misplaced
    ? "\nIt printed that line on stdout, which is for the answer. Print it on stderr."
    : noScoreHint(lastLines(log), pattern);
  return `${withLastLines(cause, log)}${hint}`;
}

/** Judges an attempt by the problem's steps. A tester's refusal is final, and no step runs after it. */
export function judgeBySteps(
  problem: ExternalProblem,
  root: string,
  watch: JudgeWatch,
  warn: (text: string) => void,
): OpenProblem["judge"] {
  const { judgeSteps, scoreStreams } = problem;
  const pattern = compilePattern(problem.pattern);
  const findScore = scoreFinder(problem.pattern, scoreStreams.judge, warn);
  const findOnStdout = scoreFinder(problem.pattern, ["stdout"], warn);
  const noScore = (tool: string, lines: string): JudgeError =>
    new JudgeError(
      `${withLines(`the ${tool} ${noScoreLine(problem.pattern)}`, lines)}${noScoreHint(lines, problem.pattern)}`,
    );
  const judge = (printed: PrintedScore, said?: string): Judgement =>
    judgePrintedScore(printed, pattern, problem, said);

  async function runSteps(input: Input, attempt: Attempt, slot: JobSlot): Promise<Judgement> {
    const values = {
      ...judgeValues(input, attempt.output, slot),
      time_limit_ms: attempt.timeLimitMs ?? "",
    };
    saveTo(problem.answerFile, root, values, attempt.output);
    let judgement = attempt.printed && judge(attempt.printed);
    let metrics: Metrics = {};
    let lastPrinted: Payload = EMPTY;
    for (const step of judgeSteps) {
      const run = await runTool(slot, placeStep(step, root, values));
      const { stdout, stderr, fault, code } = run;
      saveStreams(step, root, values, run);
      for (const name of [problem.answerFile, step.stdout, step.stderr])
        if (name !== undefined) slot.scratch.written.add(resolve(root, fill(name, values)));
      watch.note("scorer", run.fileUse && withoutCaseFiles(run.fileUse, step, values), slot);
      const printed = findScore(run) ?? testlibPoints(code, stderr);
      const said = `${lastLines(stdout)}\n${lastLines(stderr)}`;
      const own: Judgement | undefined = isTestlibRefusal(code, said)
        ? { ok: false, reason: said.trim() }
        : printed && judge(printed, said);
      // Many scorers exit with an error after they have said that the answer is wrong.
      const hasJudged = own !== undefined && (own.ok ? givesPoints(code) : code !== null);
      if (fault !== null && !hasJudged) {
        // If the scorer breaks on an answer that the tester has accepted, the tester's score stands.
        if (attempt.tester !== undefined && judgement !== undefined) return judgement;
        throw new JudgeError(`the scorer ${fault}`);
      }
      judgement = own ?? judgement;
      metrics = { ...metrics, ...dataLines(stderr, stdout) };
      lastPrinted = stdout.length > 0 ? stdout : stderr;
      if (fault !== null) break;
    }
    if (judgement === undefined) throw noScore("scorer", lastLines(lastPrinted));
    return { ...judgement, metrics: { ...metrics, ...judgement.metrics } };
  }

  return async (input, attempt, slot) => {
    const { printed, tester } = attempt;
    const own = printed && judge(printed);
    if (tester !== undefined && own?.ok === false) return own;
    if (judgeSteps.length > 0) return runSteps(input, attempt, slot);
    if (own !== undefined) return own;
    if (tester !== undefined) throw noScore("tester", lastLines(attempt.log));
    return { ok: false, reason: unscored(attempt, problem, findOnStdout) };
  };
}
