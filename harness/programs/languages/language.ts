import type { ConstantKind } from "../../model/marked-constant.ts";
import type { Site } from "../../model/sites/site.ts";
import type { Command } from "../../model/task.ts";
import type { Commands, DirectCall, SolverCode, Variables } from "./solver-code.ts";
import type { SourceFolder } from "./source-folder.ts";

/** How to run a solver, in the config's keys: a module by its path, or a command with those that build it. */
export type Recipe = { use: string } | { build?: Command[]; command: Command; files?: string[] };

/** A program in the user's folder, which may be the solver. */
export interface Candidate {
  /** Its main source file. */
  file: string;
  /** By default the file's stem. */
  name?: string;
  /** The Makefile or the like that builds it. */
  projectFile?: string;
  readsStdin: boolean;
  /** Whether it is in a language that helper scripts are written in too. */
  isScript?: boolean;
  startsPrograms?: boolean;
  /** Why `init` cannot set it up, and what to do. */
  obstacle?: string;
  /** What to tell a user who runs it. */
  notes?: string[];
  /** `output` is a free name for what the build makes. */
  recipe(output: string): Recipe;
}

/** A working solver that `init --template` writes. */
export interface Template {
  name: string;
  /** The path of its source, which has the time limit as a constant `CONTEST_MS`. */
  source: string;
  /** It gets the first of these names that is free. */
  fileNames(folder: SourceFolder): string[];
  /** What it needs beside itself: texts by their paths. One that is there is not written. */
  otherFiles?(file: string, folder: SourceFolder, site: Site | null): Record<string, string>;
  candidate(file: string, site: Site | null, folder: SourceFolder): Candidate;
}

/** What is known of the contest when its solver is looked for. */
export interface Surroundings {
  /** Whether there is a tester or a scorer. */
  hasJudge: boolean;
  site: Site | null;
}

/** A function that chooses a parameter's value by a metric of the input. Values are written as in TOML. */
export interface ChoiceFunction {
  name: string;
  kind: ConstantKind;
  argument: string;
  argumentKind: ConstantKind;
  /** The first whose condition holds gives the value. */
  branches: { condition: string; value: string }[];
  otherwise: string;
}

/** All that seedbed knows about one language. */
export interface Language {
  name: string;
  /** The endings of a file that can be a whole solver. */
  endings: string[];
  /** The endings and names of its other source files. */
  otherEndings?: string[];
  projectFiles?: string[];
  /** Folders of packages and build output, which hold no sources of the user's. */
  ignoredFolders?: string[];
  /** Folders that a program fills while it runs, to start sooner the next time. */
  cacheFolders?: string[];
  /** The programs of this language in a folder. */
  findSolvers?(folder: SourceFolder, surroundings: Surroundings): Candidate[];
  templates?: Template[];
  /** The folder that has seedbed's own library for this language. */
  libraryFolder?: string;
  /** The variables with which a build in `root` finds seedbed's own library for this language. */
  libraryVariables?(root: string, variables: NodeJS.ProcessEnv): Variables;
  /** Where a snapshot's file is installed, if it is a part of that library. */
  installedPathOf?(name: string): string | undefined;
  /** The code of the solver that some commands build and run, if it is in this language. */
  findCode?(commands: Commands, root: string, variables: NodeJS.ProcessEnv): SolverCode | null;
  /** Null unless the command is one call of this language's compiler. */
  directCall?(command: Command, folder: string): DirectCall | null;
  /** What to do about a failed build, if its words show a known cause. */
  buildHint?(words: string): string | undefined;
  /** Whether a build command adds checks that make the program much slower. */
  isForDebugging?(command: Command): boolean;
  /** The environment variables that list folders of source files. */
  pathVariables?: string[];
  /** Variables that its tools read, and that change what a program does. `sign` matches a file's name or a word of a command that shows the tool. */
  toolVariables?: { sign: RegExp; names: RegExp }[];
  /** Whether the command builds the program each time it runs. */
  buildsWhenRun?(command: Command): boolean;
  /** The folders in which such a command keeps what it has built. */
  buildFolders?(command: Command): string[];
  /** The same command, building the project that it finds from `folder`, whatever its working folder is. */
  withProjectOf?(command: Command, folder: string): Command;
  /** The source files that a command uses without naming them. */
  filesUsedBy?(command: Command, folder: string): string[];
  /** The same command, naming any file that it would otherwise look for in the working folder. */
  withExplicitFiles?(command: Command): Command;
  /** For a runtime that keeps a stack limit of its own: its programs, and its flag for that limit. */
  stack?: { programs: string[]; flag: RegExp; flagFor(megabytes: number): string };
  /** By default it is written as in C++, which Java and C# nearly share. */
  choiceFunction?(choice: ChoiceFunction): string;
  /** A line that declares a constant. `literal` is the value as TOML writes it. */
  constant(name: string, literal: string, kind: ConstantKind): string;
}
