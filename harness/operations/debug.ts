import { resolve } from "node:path";
import type { CaseRecord, CaseResult, Verdict } from "../model/case.ts";
import { DEFAULT_MEMORY_LIMIT_MB, NO_MEMORY_LIMIT_MB } from "../model/defaults.ts";
import type { SourcePlace } from "../model/diagnosis.ts";
import { UsageError } from "../model/errors.ts";
import type { Limits } from "../model/limits.ts";
import { stackMbOf } from "../model/limits.ts";
import type { RunHeader } from "../model/run.ts";
import type { CommandProgram } from "../model/task.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import { SourceCopy } from "../programs/building/source-copy.ts";
import type { SolverCode, Variables } from "../programs/languages/solver-code.ts";
import { readSource } from "../programs/languages/source-text.ts";
import { writeValuesIn } from "../programs/marks/setting.ts";
import { variablesOf } from "../programs/variables.ts";
import { pathFrom } from "../system/files/folders.ts";
import { bytesOf } from "../system/files/payload.ts";
import type { Fault } from "../views/debug.ts";
import { timeLimitOf } from "../views/format.ts";
import { withPresentJudge } from "../workspace/choose-problem/tools.ts";
import { findRun } from "../workspace/name-runs/find-runs.ts";
import { scopeOf } from "../workspace/name-runs/scope.ts";
import { inWorkspace } from "../workspace/open.ts";
import { findCase } from "../workspace/read-cases/stored-case.ts";
import { runUnstored, withTimeLimit } from "../workspace/start-runs/unstored-cases.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The checks make a program about this many times slower and larger. */
const SLOWER = 10;
const LARGER = 4;
const MIN_SECONDS = 10;
const MAX_SECONDS = 600;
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
}

type Retry = Pick<DebugResult, "result" | "log">;

async function runAgain(
  workspace: Workspace<DebugOptions>,
  task: RunHeader,
  stored: CaseRecord,
  variables?: Variables,
): Promise<Retry> {
  let log = "";
  const [result] = await runUnstored(workspace, {
    task,
    seeds: [stored.seed],
    variables,
    onOutcome: (outcome) => {
      log = String(bytesOf(outcome.log));
    },
  });
  if (
    result.inputHash !== null &&
    stored.inputHash !== null &&
    result.inputHash !== stored.inputHash
  )
    workspace.warn(`seed ${stored.seed} has another input now than in run ${task.id}.`);
  return { result, log };
}

function relaxed(limits: Limits, seconds: number): Limits {
  const stackMb = stackMbOf(limits);
  const memoryMb = Math.min(
    NO_MEMORY_LIMIT_MB,
    LARGER * Math.max(limits.memoryMb, stackMb, DEFAULT_MEMORY_LIMIT_MB),
  );
  return { ...limits, slowdown: undefined, stackMb, memoryMb, timeMs: 1000 * (seconds + 2) };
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
  const usualMs = SLOWER * (timeLimitOf(header) ?? stored.timeMs ?? 0);
  const seconds = Math.ceil(
    (options.timeLimitMs ?? Math.min(1000 * MAX_SECONDS, Math.max(1000 * MIN_SECONDS, usualMs))) /
      1000,
  );
  return SourceCopy.use(program, store, async (copy) => {
    const code = writeValuesIn(copy, program, params, "debugged");
    const build = code.forDebugging(seconds);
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
    const retry = await runAgain(workspace, task, stored, {
      ...variablesOf({ ...task, limits }),
      ...build.runVariables,
    });
    const above = code.files.map((path) => [path, pathFrom(copy.root, path)]);
    const log = above.reduce(
      (text, [path, name]) => text.replaceAll(path, () => name),
      retry.log.replaceAll(`${copy.root}/`, ""),
    );
    return {
      result: retry.result,
      log,
      language: code.language,
      faults: faultsIn(log, code, copy),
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
