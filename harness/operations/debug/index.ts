import { EOL } from "node:os";
import { resolve, sep } from "node:path";
import type { CaseRecord, CaseResult, Verdict } from "../../model/case.ts";
import { resultOf } from "../../model/case.ts";
import { DEFAULT_MEMORY_LIMIT_MB, NO_MEMORY_LIMIT_MB } from "../../model/defaults.ts";
import type { SourcePlace } from "../../model/diagnosis.ts";
import { UsageError } from "../../model/errors.ts";
import type { Limits } from "../../model/limits.ts";
import { onPlainClock, stackMbOf } from "../../model/limits.ts";
import type { RunHeader } from "../../model/run.ts";
import type { CommandProgram } from "../../model/task.ts";
import type { OptionsOf } from "../../options/commands.ts";
import { COMMANDS } from "../../options/commands.ts";
import { SourceCopy } from "../../programs/building/source-copy.ts";
import type { SolverCode, Variables } from "../../programs/languages/solver-code.ts";
import { readSource } from "../../programs/languages/source-text.ts";
import { writeValuesIn } from "../../programs/marks/setting.ts";
import { variablesOf } from "../../programs/variables.ts";
import { pathFrom } from "../../system/files/folders.ts";
import { bytesOf } from "../../system/files/payload.ts";
import type { Fault, ReplayPath } from "../../views/debug.ts";
import { timeLimitOf } from "../../views/format.ts";
import { withPresentJudge } from "../../workspace/choose-problem/tools.ts";
import { findRun } from "../../workspace/name-runs/find-runs.ts";
import { scopeOf } from "../../workspace/name-runs/scope.ts";
import { inWorkspace } from "../../workspace/open.ts";
import { findCase, readRecording } from "../../workspace/read-cases/stored-case.ts";
import { runUnstored, withTimeLimit } from "../../workspace/start-runs/unstored-cases.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { checkGdb, runInGdb } from "./gdb.ts";
import { pathOf, replayOf } from "./replay.ts";
import { debugLimitMs } from "./time-limit.ts";

/** The checks make a program about this many times larger. */
const LARGER = 4;
const MAX_CALLS = 8;

export type DebugOptions = OptionsOf<"debug">;

export interface DebugResult {
  run: string;
  seed: string;
  language: string;
  /** The verdict in the stored run, and the result now. */
  before: Verdict;
  result: CaseResult;
  /** The one that ended the program comes first. */
  faults: Fault[];
  log: string;
  /** Whether it took the path of the stored case again. */
  path: ReplayPath;
}

type Retry = Pick<DebugResult, "result" | "log" | "path">;

async function runAgain(
  workspace: Workspace<DebugOptions>,
  task: RunHeader,
  stored: CaseRecord,
  variables?: Variables,
): Promise<Retry> {
  const { store } = workspace;
  const replay = replayOf(store, task.id, stored);
  const storedOutput = store.part(task.id, stored, "output");
  let [log, path]: [string, ReplayPath] = ["", "unrecorded"];
  const [result] = await runUnstored(workspace, {
    task: { ...task, limits: { ...task.limits, ...(replay.readings ? { clock: "fair" } : {}) } },
    seeds: [stored.seed],
    how: () => ({ variables, replay }),
    onOutcome: (outcome) => {
      log = String(bytesOf(outcome.log));
      path = pathOf(outcome, stored, storedOutput && bytesOf(storedOutput), replay);
    },
  });
  if (
    result.inputHash !== null &&
    stored.inputHash !== null &&
    result.inputHash !== stored.inputHash
  )
    workspace.warn(`seed ${stored.seed} has another input now than in run ${task.id}.`);
  return { result, log, path };
}

function relaxed(limits: Limits, seconds: number): Limits {
  const stackMb = stackMbOf(limits);
  const memoryMb = Math.min(
    NO_MEMORY_LIMIT_MB,
    LARGER * Math.max(limits.memoryMb, stackMb, DEFAULT_MEMORY_LIMIT_MB),
  );
  return { ...onPlainClock(limits), stackMb, memoryMb, timeMs: 1000 * (seconds + 2) };
}

function faultsIn(log: string, code: SolverCode, copy: SourceCopy): Fault[] {
  const faults = code.diagnose(log).map(({ places, ...fault }): Fault => {
    const own = places.flatMap((place) => {
      const file = copy.nameOf(place.file, code);
      return file === undefined ? [] : { ...place, file };
    });
    // A recursion repeats the same few calls.
    const distinct = own.filter(
      (place, at) =>
        own.findIndex(({ file, line }) => file === place.file && line === place.line) === at,
    );
    const textOf = ({ file, line }: SourcePlace): string =>
      readSource(resolve(copy.root, file)).split("\n")[line - 1]?.trim() ?? "";
    return {
      ...fault,
      places: distinct.slice(0, MAX_CALLS).map((place) => ({ ...place, text: textOf(place) })),
    };
  });
  // A tester's own crash may follow the solver's in the log.
  const fatal = faults.filter((fault) => fault.fatal);
  const crash = fatal.findLast(({ places }) => places.length > 0) ?? fatal.at(0);
  return [...(crash === undefined ? [] : [crash]), ...faults.filter((fault) => !fault.fatal)];
}

function debugProgram(
  workspace: Workspace<DebugOptions>,
  header: RunHeader,
  program: CommandProgram,
  stored: CaseRecord,
): Promise<Retry & Pick<DebugResult, "faults" | "language">> {
  const { store, options } = workspace;
  const { params, limits } = header;
  const usualMs = debugLimitMs(stored.verdict, timeLimitOf(header) ?? stored.timeMs ?? 0);
  const seconds = Math.ceil((options.timeLimitMs ?? usualMs) / 1000);
  return SourceCopy.use(program, store, async (copy) => {
    const code = writeValuesIn(copy, program, params, "debugged");
    const build = code.forDebugging(seconds);
    if (build.warning !== undefined) workspace.warn(build.warning);
    await copy.buildSpecial(code, build);
    const steps = program.steps.map((step) => ({
      ...step,
      command: withTimeLimit(step.command, limits),
    }));
    const task = {
      ...header,
      program: { ...copy.freeze(code), steps },
      limits: relaxed(limits, seconds),
    };
    const variables = { ...variablesOf({ ...task, limits }), ...build.runVariables };
    if (options.gdb) {
      await runInGdb(workspace, { ...header, program }, stored, {
        code,
        root: copy.root,
        variables,
      });
      return {
        result: resultOf(stored),
        log: "",
        path: "unknown",
        language: code.language,
        faults: [],
      };
    }
    const retry = await runAgain(workspace, task, stored, variables);
    const above = code.files.map((path) => [path, pathFrom(copy.root, path)]);
    const log = above.reduce(
      (text, [path, name]) => text.replaceAll(path, () => name),
      retry.log.replaceAll(`${copy.root}${sep}`, "").replaceAll(EOL, "\n"),
    );
    return {
      ...retry,
      log,
      language: code.language,
      faults: faultsIn(log, code, copy).map((fault) =>
        fault.fatal && stored.waitedForInput ? { ...fault, cause: `it ${stored.message}` } : fault,
      ),
    };
  });
}

/** `seedbed debug`: builds a run's solver with every check that its language has, and runs one case again. Nothing is stored. */
export function debug(given: DebugOptions): Promise<DebugResult> {
  return inWorkspace(COMMANDS.debug, given, async (workspace) => {
    const { store, options } = workspace;
    const run = findRun(store, options.run, await scopeOf(workspace));
    const stored = findCase(run, options.seed);
    const { id, program } = run.header;
    if (program.kind === "imported")
      throw new UsageError(`run ${id} was imported, and has no solver to run`);
    const header = { ...run.header, problem: withPresentJudge(run.header.problem, store) };
    if (options.gdb) checkGdb(header, readRecording(store, id, stored));
    const known = { run: id, seed: stored.seed, before: stored.verdict };
    if (program.kind === "command")
      return { ...known, ...(await debugProgram(workspace, header, program, stored)) };
    // A module's message names its file and line already.
    return {
      ...known,
      language: "JavaScript",
      faults: [],
      ...(await runAgain(workspace, header, stored)),
    };
  });
}
