/** What a language tells seedbed about the code of one solver. */

import type { ParamValue } from "../../../contracts/index.ts";
import type { Diagnosis } from "../../model/diagnosis.ts";
import type { ConstantKind } from "../../model/marked-constant.ts";
import type { HotFunction } from "../../model/profile.ts";
import type { Command, CommandProgram, Step } from "../../model/task.ts";
import type { BundleRequest, SingleFile } from "./single-file.ts";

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

/** How a language writes constants. */
export interface ConstantSyntax {
  /** Matches a comment, as the group `comment`, or a string. */
  commentOrString: RegExp;
  /** Each matches a declaration on one line, with the groups `head`, `name`, `value` and perhaps `type`. */
  declarations: RegExp[];
  /** Set if a variable has no fixed type, and a string may be in single quotes. */
  isDynamic?: boolean;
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
  /** What the user should know about it. */
  warning?: string;
}

/** One solver's code in a real folder. */
export interface SolverCode {
  language: string;
  /** Its own source files, as absolute paths. The first is the main one. */
  files: string[];
  /** Those of them that its cases load by a relative path, and so need in their copy of the folder. */
  loadedFiles?: string[];
  /** The files of seedbed's own library that it uses: absolute paths, by their names in a snapshot. */
  seedbedFiles?: Record<string, string>;
  /** Those of its `files` that are a copy of seedbed's library. */
  copiedFiles?: string[];
  /** Project files that its build may write. */
  lockFiles?: string[];
  /** The file that its steps run, as an absolute path. */
  program: string;

  /** The start of a comment that lasts to the end of the line. */
  comment: string;
  syntax: ConstantSyntax;
  bundle(request: BundleRequest): SingleFile;
  /** A build that checks itself. Where it can, it says what it is doing after `hangSeconds`, and ends. */
  forDebugging(hangSeconds: number): SpecialBuild;
  /** Reads that build's log, in which the paths are from the root. */
  diagnose(log: string): Diagnosis[];
  forProfiling(): SpecialBuild;
  profiler: ProgramProfiler;
}

export type FunctionTime = Omit<HotFunction, "share">;

export interface ProgramProfiler {
  /** Throws a `UsageError` if its tool is missing or not permitted. */
  check(): Promise<void>;
  /** The same command, writing its profile to `file`. */
  wrap(command: Command, file: string): Command;
  /** `program` is a copy of the program that ran. Files are named by absolute paths. */
  read(profiles: readonly string[], program: string): Promise<FunctionTime[]>;
}

/** A build command that is one call of a compiler. */
export interface DirectCall {
  /** The source files that it names, as absolute paths. */
  sources: string[];
  /** The part of its work that can be done once for many builds, if there is one. */
  shared?(): SharedPart | undefined;
}

/** A precompiled header, or the like. */
export interface SharedPart {
  key: string[];
  /** Gets an empty folder ready, and returns the command that makes it there. */
  prepare(folder: string): Command;
  /** The build command that uses it. */
  commandWith(folder: string): Command;
}
