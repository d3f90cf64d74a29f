import { relative } from "node:path";
import { fillAll, mentions, type Values, variableOf } from "../../config/placeholders.ts";
import { compilePattern } from "../../config/score-pattern.ts";
import { UsageError } from "../../errors.ts";
import { findClaim } from "../../problems/printed.ts";
import type { Command, ExternalProblem, Task } from "../../store/format.ts";
import { EMPTY, inMemoryIfSmall, type Payload, wholeFile } from "../../store/payload.ts";
import type { Contestant } from "../contestant.ts";
import type { Attempt } from "../outcome.ts";
import { assess, badEnding, withWords } from "./ending.ts";
import { measured } from "./gnu-time.ts";
import type { Exit } from "./protocol.ts";

/** What a tester may take beyond the solver's limit before the kill, for Java's start-up. */
const TESTER_START_MS = 2000;
/** A tester ends a solver that it has done with in one of these ways. */
const DISMISSALS = ["SIGKILL", "SIGTERM", "SIGPIPE"];

/** The variables that a program is given. */
export function variablesOf({
  params,
  limits,
}: Pick<Task, "params" | "limits">): Record<string, string> {
  const entries = Object.entries(params).map(([name, value]) => [variableOf(name), String(value)]);
  const steps = limits.steps === null ? {} : { SEEDBED_STEPS: String(limits.steps) };
  return { ...Object.fromEntries(entries), SEEDBED_TIME_LIMIT_MS: String(limits.timeMs), ...steps };
}

/** The solver's command goes in place of `{command}`, as one text, or else after the tester's own. */
export function underTester(tester: Command, solver: Command, values: Values): string[] {
  if (!mentions(tester, "command")) return [...fillAll(tester, values), ...solver];
  const unsafe = solver.find((argument) => !/^[\p{L}\p{N}_@%+=:,./\\-]+$/u.test(argument));
  if (unsafe !== undefined) {
    throw new UsageError(
      `a tester splits {command} itself, so it cannot hold the argument "${unsafe}"`,
    );
  }
  return fillAll(tester, { ...values, command: solver.join(" ") });
}

function testedAttempt(
  exit: Exit,
  task: Task,
  problem: ExternalProblem,
  pattern: RegExp,
  stdout: Payload,
  log: Payload,
): Attempt {
  // AtCoder's testers pass the answer through stdout; Topcoder's report there.
  const reportsOnStdout = mentions(problem.tester ?? [], "command");
  const claim = findClaim(pattern, reportsOnStdout ? [stdout, log] : [log, stdout]);
  const ownTime = /RunTime = (\d+) ms/.exec(claim?.remark ?? "")?.[1];
  const timed =
    reportsOnStdout && ownTime !== undefined ? { ...exit, timeMs: Number(ownTime) } : exit;
  const { usage } = exit;
  const crash = usage === null || DISMISSALS.includes(usage.signal ?? "") ? null : badEnding(usage);
  const attempt = {
    ...assess(timed, task.limits, log, crash),
    output: stdout,
    log,
    metrics: {},
    claim,
  };
  const ending = badEnding(exit);
  const refused =
    claim !== undefined && exit.code !== null && Number(claim.text) === problem.invalidScore;
  if (attempt.failure !== null || ending === null || refused) return attempt;
  return {
    ...attempt,
    failure: { verdict: "JE", message: withWords(`the tester ${ending}`, log) },
  };
}

/** A program that runs in `folder`, alone or under a problem's tester. */
export function commandContestant(
  command: Command,
  tested: ExternalProblem | null,
  folder: string,
): Contestant {
  const pattern = compilePattern(tested?.pattern);
  const writesFile = mentions([...command, ...(tested?.tester ?? [])], "output");
  return async ({ task, seed, onLog }, input, lane) => {
    const [output, stderr, usage] = ["output", "log", "usage"].map((name) => lane.file(name));
    const stdin = lane.asFile(input.data, "input");
    const { limits } = task;
    const values = { ...task.params, seed, input: stdin, output, time_limit_ms: limits.timeMs };
    const solver = fillAll(command, values);
    const grace = mentions(tested?.tester ?? [], "command") ? TESTER_START_MS : 0;
    const exit = await lane.launcher.launch(
      {
        command:
          tested?.tester === undefined
            ? solver
            : underTester(tested.tester, measured(solver, relative(folder, usage)), values),
        folder,
        env: variablesOf(task),
        stdin,
        stdout: writesFile ? stderr : output,
        stderr,
        answer: writesFile ? output : undefined,
        limits: { ...limits, timeMs: limits.timeMs + grace },
        usage,
        tester: tested !== null,
      },
      onLog,
    );
    const [answer, log] = [output, stderr].map((path) => inMemoryIfSmall(wholeFile(path)));
    const attempt: Attempt =
      tested === null
        ? { ...assess(exit, limits, log), output: answer, log, metrics: {} }
        : testedAttempt(exit, task, tested, pattern, answer, log);
    lane.scratch.checkRoom();
    return attempt.failure?.verdict === "OLE" ? { ...attempt, output: EMPTY } : attempt;
  };
}
