/** What a language tells seedbed about the code of one solver. */

import type { ParamValue } from "../../../contracts/index.ts";
import type { Diagnosis } from "../../model/diagnosis.ts";
import type { ConstantKind } from "../../model/marked-constant.ts";
import type { Command, CommandProgram, Step } from "../../model/task.ts";

export type Commands = Pick<CommandProgram, "buildSteps" | "steps">;
export type Variables = Record<string, string>;

/** A stretch of a text. */
export interface Span {
  start: number;
  end: number;
}

/** A declaration of one name with a value. `start` and `end` are those of the whole declaration. */
export interface Declaration extends Span {
  name: string;
  /** The words before the name, such as `static constexpr double` or `pub const`. */
  head: string;
  /** Empty if the declaration names no type. */
  type: string;
  value: Span;
}

export type TypedDeclaration = Declaration & { kind: ConstantKind };

/** A file that is about to be rewritten, with its declarations that must be worked out when the program starts. */
export interface VariableFile {
  text: string;
  /** The same text with blanks in place of comments and of the insides of strings. */
  code: string;
  marked: TypedDeclaration[];
  /** Constants that are computed from those. */
  derived: Declaration[];
}

/** How a language writes constants. */
export interface ConstantSyntax {
  /** Matches a comment, as the group `comment`, or a string. */
  commentOrString: RegExp;
  /** Each matches a declaration on one line, with the groups `head`, `name`, `value` and perhaps `type`. */
  declarations: RegExp[];
  /** Matches the head of a declaration whose value must be known when the program is compiled. */
  compileTimeHead?: RegExp;
  /** Matches a definition of another name for a type, with the groups `alias` and `type`. */
  aliases?: RegExp[];
  /** Whether the compiler may skip a position, depending on how it is called. */
  isConditional?(code: string, position: number): boolean;
  /** What a type can hold. Undefined if the type does not say. */
  typeOf(
    type: string,
    written: string,
  ): { kind: ConstantKind; min?: number; max?: number } | undefined;
  /** A value, written like the one that it replaces. */
  literal(value: ParamValue, kind: ConstantKind, old: string, declaration: Declaration): string;
  /** Whether it may work to read the constant from a variable. If not, the build will say so. */
  mayVary(constant: TypedDeclaration, allCode: string): boolean;
  /** The file's new text. `names` are the constants, in any file, that the compiler will no longer know. */
  withVariables(file: VariableFile, names: ReadonlySet<string>): string;
}

/** A solver as one file. */
export interface SingleFile {
  text: string;
  /** What may be different on the judge. */
  warnings: string[];
  /** The same, where `bundle --check` finds out whether it matters. */
  untried?: string[];
  /** How a judge would build and run it, in a folder that holds only `files`. */
  alone(text: string, judge: JudgeFacts): LoneProgram;
}

export interface JudgeFacts {
  /** Whether to define what AtCoder's judge defines. */
  isAtCoder: boolean;
}

export interface LoneProgram {
  /** Texts by their names. */
  files: Record<string, string>;
  buildSteps: Step[];
  command: Command;
  /** The file that holds the program after the build. */
  program: string;
}

/** Another way to build and start a solver. Paths are from its root. */
export interface SpecialBuild {
  buildSteps: Step[];
  buildVariables?: Variables;
  /** Further files that the build needs. */
  files?: Record<string, string>;
  /** Where the build leaves the program. Unset, it is where the usual build does. */
  output?: string;
  runVariables?: Variables;
}

/** One solver's code in a real folder. */
export interface SolverCode {
  language: string;
  /** Its own source files, as absolute paths. The first is the main one. */
  files: string[];
  /** The files of seedbed's own library that it uses: absolute paths, by their names in a snapshot. */
  seedbedFiles?: Record<string, string>;
  /** The build steps to use this time, if the usual ones might leave the program stale. */
  fullBuild?: Step[];
  /** Project files that its build may write. */
  lockFiles?: string[];
  /** The file that its steps run, as an absolute path. */
  program: string;

  /** The start of a comment that lasts to the end of the line. */
  comment: string;
  syntax: ConstantSyntax;
  /** `variables` are to be set by the file itself, when it starts. */
  bundle(variables: Variables): SingleFile;
  /** A build that checks itself. Where it can, it says what it is doing after `hangSeconds`, and ends. */
  forDebugging(hangSeconds: number): SpecialBuild;
  /** Reads that build's log, in which the paths are from the root. */
  diagnose(log: string): Diagnosis[];
  forProfiling(): SpecialBuild;
  profiler: ProgramProfiler;
}

/** Time that was spent in one function itself. `line` is its hottest line, if that is known. */
export interface FunctionTime {
  name: string;
  file: string | null;
  line: number | null;
  selfMs: number;
}

export interface ProgramProfiler {
  /** Throws a `UsageError` if its tool is missing or not permitted. */
  check(): Promise<void>;
  /** The same command, writing its profile to `file`. */
  wrap(command: Command, file: string): Command;
  /** `program` is a copy of the program that ran. Files are named by absolute paths. */
  read(profiles: readonly string[], program: string): Promise<FunctionTime[]>;
}

/** Files that a build has read, or has looked for in vain. */
export interface BuildInputs {
  /** These are compared by their contents. */
  own: string[];
  /** These are compared by their sizes and times. */
  system: string[];
}

/** A build command of which all inputs can be known. Paths are absolute. */
export interface CacheableBuild {
  /** All that is not a file, and decides the result: the compiler's version, variables and so on. */
  conditions: string[];
  sources: string[];
  output: string;
  /** Null if they cannot be known after all. */
  findInputs(): Promise<BuildInputs | null>;
  /** Set if a part of the build can be done once for many builds. */
  shared?: SharedPart;
}

/** A precompiled header, or the like. */
export interface SharedPart {
  key: string[];
  /** Makes it in an empty folder. Null if that failed. */
  make(folder: string): Promise<BuildInputs | null>;
  /** The build command that uses it. */
  commandWith(folder: string): Command;
}
