/** What decides the outcome of a case: a problem, a program, parameters and limits. */

import type { Objective, Params } from "../../contracts/index.ts";
import type { InvalidScore } from "./invalid-score.ts";
import type { Limits } from "./limits.ts";
import type { ProgramConstants } from "./marked-constant.ts";

/** Files by their relative path. Each value is the SHA-256 under which the store keeps the bytes. */
export type Files = Record<string, string>;

/** A program and its arguments, with placeholders such as `{seed}` not yet filled in. */
export type Command = string[];

export type Stream = "stdout" | "stderr";

/** One command of a build, a program or a judge. Its paths are relative to the owner's `root`. */
export interface Step {
  command: Command;
  /** The working folder; by default the root itself. */
  folder?: string;
  /** The file to read, which may be `{input}` or `{output}`. */
  stdin?: string;
  /** Files that get a copy of what the step printed. */
  stdout?: string;
  stderr?: string;
  /** Whether the step, unless it is measured, has no time limit at all. */
  unlimited?: boolean;
}

export interface ProgramStep extends Step {
  /** Whether the step is the solver's own work: it has the limits, and its time counts. */
  measured: boolean;
}

/** A compiled module: the hashes of its script and of the script's source map. */
export interface Script {
  code: string;
  map: string;
}

/** Some files, with the names of those that are executable. */
export interface FileSet {
  files: Files;
  executables: string[];
}

/** A built program. The answer is what its last step prints, or writes to `{output}`. */
export interface CommandProgram extends FileSet {
  kind: "command";
  /** The user's folder, relative to the results folder. */
  root: string;
  buildSteps: Step[];
  steps: ProgramStep[];
  /**
   * If set, the steps run in the user's own folder, because they pass files to each other or to the
   * judge there. Otherwise they run in a copy of it.
   */
  inPlace: boolean;
  /** Source files that it is built from, and that are outside `root`. */
  libraries?: Files;
  /** Set if its source has marked constants. */
  constants?: ProgramConstants;
  /** The environment variable of each parameter whose variable does not have its name. */
  variables?: Record<string, string>;
  /** Which of `files` its build made. Unset, the files were chosen by their names, and some may be unused. */
  built?: string[];
  /** Files that its build only looks for. A worker gets empty ones. */
  unread?: string[];
  /** When the snapshot was taken. A file that has not changed since then can still join it. Unset, no file does. */
  takenAt?: string;
  /** The files that have joined it, because a case opened them. */
  opened?: Files;
}

/** Without `root`, it runs in the working folder. */
export interface ModuleProgram
  extends Script,
    Partial<Pick<CommandProgram, "root" | "takenAt" | "opened">> {
  kind: "module";
}

/** All that is needed to run a solver again, whatever has been edited since. */
export type Program = ModuleProgram | CommandProgram | { kind: "imported"; file: string };

/** Hashes of the commands and files that judge an answer. */
export interface JudgeVersion {
  scorer: string;
  /** Null if the problem has no tester. */
  tester: string | null;
  /** The further files that each has opened. One that was not there has `none` for its hash. */
  scorerFiles?: Files;
  testerFiles?: Files;
}

/** A contest with tools of its own. */
export interface ExternalProblem extends ProblemName {
  kind: "external";
  /** The user's folder, relative to the results folder. */
  root: string;
  build: Command[];
  /** Globs of further files that the tools are made from. */
  sources: string[];
  /** Ready files. `generate` makes the input of a seed that has none. */
  inputs?: string;
  generate?: Command;
  /** Runs the program's last step, and talks to it. */
  tester?: Command;
  /** Run in order on each answer. The last score that is printed counts. */
  judgeSteps: Step[];
  /** The file in which the judge looks for the answer, if no step names `{output}`. */
  answerFile?: string;
  vis?: Command;
  /** Where a score is looked for, in this order: for the program's steps, and for the judge's. */
  scoreStreams: { program: Stream[]; judge: Stream[] };
  pattern?: string;
  invalidScore?: InvalidScore;
  inputMetrics: string[];
  /** Set when a run starts. */
  judgeVersion?: JudgeVersion;
}

export interface ProblemName {
  name: string;
  objective: Objective;
}

/** All that is needed to make a problem's inputs and judge its answers again. */
export type ProblemDefinition =
  | (ProblemName & ({ kind: "built-in" } | ({ kind: "module" } & Script) | { kind: "imported" }))
  | ExternalProblem;

export interface Task {
  problem: ProblemDefinition;
  program: Program;
  params: Params;
  limits: Limits;
}

export function hasTester(
  problem: ProblemDefinition,
): problem is ExternalProblem & { tester: Command } {
  return problem.kind === "external" && problem.tester !== undefined;
}

/** Whether two cases of one seed would use the same files, and so must not run at the same time. */
export function sharesFiles({ problem, program }: Task): boolean {
  return (
    (program.kind === "command" && program.inPlace) ||
    (problem.kind === "external" && problem.answerFile !== undefined)
  );
}

/** The hashes of the stored files that a task needs. */
export function objectsOf({ problem, program }: Pick<Task, "problem" | "program">): string[] {
  return [problem, program].flatMap((part) => {
    if (part.kind === "module")
      return [part.code, part.map, ...Object.values(("opened" in part && part.opened) || {})];
    if (part.kind === "command")
      return [part.files, part.libraries, part.opened, part.constants?.originals].flatMap((files) =>
        Object.values(files ?? {}),
      );
    return "file" in part ? [part.file] : [];
  });
}

/** Whether the program is a solver with other values written into its marked constants. */
export function isSetting({ constants }: CommandProgram): boolean {
  return Object.keys(constants?.originals ?? {}).length > 0;
}

/** The hashes of what was built for a setting. It can be built again, so it need not be kept. */
export function rebuildableObjectsOf(program: Program): string[] {
  if (program.kind !== "command" || !isSetting(program)) return [];
  const originals = Object.values(program.constants?.originals ?? {});
  return (program.built ?? [])
    .map((name) => program.files[name])
    .filter((hash) => !originals.includes(hash));
}
