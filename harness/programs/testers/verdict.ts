/** Decides whose fault it is when a case under a tester does not end with a score. */

import type { Failure } from "../../model/case.ts";
import type { Limits } from "../../model/limits.ts";
import { TESTER_ALONE_MS } from "../../model/limits.ts";
import { mentions } from "../../model/placeholders.ts";
import type { ExternalProblem } from "../../model/task.ts";
import type { Payload } from "../../system/files/payload.ts";
import { bytesOf } from "../../system/files/payload.ts";
import { badEnding, failureOf, lastLines, withLines } from "../../system/processes/ending.ts";
import type { Exit, WrappedRun } from "../../system/processes/protocol.ts";
import type { PrintedScore } from "../attempt.ts";
import { noScoreLine, otherScoreForm } from "../no-score.ts";
import { isRefusal } from "../printed.ts";
import { givesPoints, isTestlibRefusal } from "../testlib.ts";
import { isTopcoderStyle, runTimeIn } from "./topcoder.ts";

/** A tester's own crash, as Rust, Python and Java print it. */
const CRASH_TRACE = /panicked at|RUST_BACKTRACE|^Traceback|^ *File ".*", line \d|^\s*at .*\(.*\)$/m;
/** A tester that exits with an error may be refusing the answer, or may be broken. These words mean the first. */
const BLAMES_SOLVER =
  /your (program|solution|output)|terminated unexpectedly|invalid|illegal|wrong|out of (range|bounds)|too (many|few|long)|parse error|unexpected EOF|\bWA\b/i;

const MAX_SHOWN = 100;

/** All that is known when a tester has ended. */
export interface Tested {
  exit: Exit;
  /** The tester's own score, and its last words. */
  printed: PrintedScore | undefined;
  said: string;
  /** The solver's stderr. */
  log: Payload;
  /** What the solver was sent. */
  received: Payload;
}

export interface TestedResult {
  failure: Failure | null;
  timeMs: number | null;
  cpuMs: number | null;
  memoryMb: number | null;
  waitedForInput?: true;
}

/** The solver's bad ending, unless that only followed from the tester's leaving it. */
function crashOf({ ending }: WrappedRun, { printed, said }: Tested): WrappedRun["ending"] {
  if (ending === null || badEnding(ending) === null) return null;
  const hasJudged = printed !== undefined || said !== "";
  return hasJudged && (ending.dismissed || ending.signal === "SIGPIPE") ? null : ending;
}

function whyNotStarted({ tester = [] }: ExternalProblem): string {
  if (isTopcoderStyle(tester) || mentions(tester, "input")) return "It did not start the solver.";
  return 'It did not start the solver. If it takes the input\'s path first, add "{input}" at the end of `tester`.';
}

/** The tester's refusal or its own fault, if it gave no score that can stand. */
function testerFailure(tested: Tested, problem: ExternalProblem): Failure | null {
  const { exit, printed, said } = tested;
  const fault = (cause: string, hint: string | null = null): Failure => {
    const { solver = null } = exit;
    const remedy = hint ?? (solver === null ? whyNotStarted(problem) : []);
    const message = [withLines(`the tester ${cause}`, said), remedy].flat().join("\n");
    if (solver === null) return { verdict: "JE", message };
    const hasLeftFirst = solver.ending?.dismissed === false;
    return { verdict: hasLeftFirst ? "WA" : "JE", message, toolFailed: true };
  };
  if (exit.hung) {
    const when = exit.solver === null ? "" : " after the solver had ended";
    return fault(
      `did not end within ${Math.max(TESTER_ALONE_MS / 1000, Math.floor((exit.timeMs - (exit.solver?.timeMs ?? exit.timeMs)) / 1000))} s${when}`,
    );
  }
  const ending = badEnding(exit);
  if (isTestlibRefusal(exit.code, said)) return { verdict: "WA", message: said };
  if (printed !== undefined) {
    const hasJudged = givesPoints(exit.code) || (exit.code !== null && isRefusal(printed, problem));
    return ending === null || hasJudged ? null : fault(ending);
  }
  const isBroken = exit.solver === null || exit.code === null || CRASH_TRACE.test(said);
  if (ending !== null && (isBroken || !BLAMES_SOLVER.test(said))) return fault(ending);
  // A silent tester leaves the judging to the scorer, and so does one that reports in its own way.
  const form = ending === null ? otherScoreForm(said, problem.pattern) : null;
  if (said === "" || (form !== null && problem.judgeSteps.length > 0)) return null;
  // A score in another form is a fault of the config, whoever left first.
  if (form !== null) return { ...fault(noScoreLine(problem.pattern), form), verdict: "JE" };
  if (isBroken) return fault(noScoreLine(problem.pattern));
  return { verdict: "WA", message: said };
}

function describeWait(received: Payload): string {
  const lines = String(bytesOf(received)).trimEnd().split("\n");
  const after =
    received.length === 0
      ? "before it was sent anything"
      : `after line ${lines.length} from the tester: ${lines[lines.length - 1].slice(0, MAX_SHOWN)}`;
  return `waited for input until it was stopped, ${after}\nThe tester was waiting too. Did the solver flush its output? Or did it read a line too many?`;
}

/** What a solver used under a tester, and its failure or the tester's, if there was one. */
export function assessTested(
  tested: Tested,
  limits: Limits,
  problem: ExternalProblem,
): TestedResult {
  const { exit, printed, said, log } = tested;
  const { solver = null, hung = false } = exit;
  const stopped = exit.stopped && !hung;
  // Topcoder's older testers wait for the solver to end, even when they have refused its answer.
  if (stopped && printed !== undefined && isRefusal(printed, problem))
    return { failure: null, timeMs: null, cpuMs: null, memoryMb: null };
  const runTime = isTopcoderStyle(problem.tester ?? [])
    ? runTimeIn(printed?.lines ?? "")
    : undefined;
  const { factor = 1, leftOutMs = 0 } = exit.clock ?? {};
  const leastMs = Math.min(factor * (runTime ?? 0), solver?.cpuMs ?? 0);
  const timeMs =
    runTime === undefined
      ? (solver?.timeMs ?? exit.timeMs)
      : Math.max(leastMs, factor * (runTime - leftOutMs));
  const memoryMb = stopped ? exit.sampledMb : (solver?.memoryMb ?? null);
  // Without a solver, the time is the tester's. It can be the solver's too only if there is a score.
  const countedMs = solver === null && printed === undefined ? 0 : timeMs;
  const used = { timeMs: countedMs, memoryMb, outputBytes: exit.outputBytes, stopped };
  const crash = solver && !stopped ? crashOf(solver, tested) : null;
  const lines = [lastLines(log), printed === undefined ? said : ""].filter(Boolean).join("\n");
  const timedOut = /^TIMEOUT!.*/m.exec(said)?.[0];
  const failure =
    failureOf(limits, used, crash, lines) ??
    (timedOut === undefined
      ? testerFailure(tested, problem)
      : { verdict: "TLE", message: timedOut });
  const result = { failure, timeMs, cpuMs: solver?.cpuMs ?? null, memoryMb };
  return failure?.verdict === "TLE" && exit.waitedForInput
    ? {
        ...result,
        failure: { verdict: "TLE", message: describeWait(tested.received) },
        waitedForInput: true,
      }
    : result;
}
