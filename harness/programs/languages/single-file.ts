/** What a language is asked for, and gives, when a solver becomes one file. */

import type { Site } from "../../model/sites/site.ts";
import type { Command } from "../../model/task.ts";

/** Something that a judge does otherwise than the run did, and that can be tried by itself. */
export type JudgeChange = "macros" | "rounding";

/** A build of the file with the run's own compiler and settings, to find out why it differs from the run. */
export interface Trial {
  /** Which of the file's `lost` it has after all. */
  kept: readonly string[];
  change?: JudgeChange;
}

export interface BundleRequest {
  /** The file sets these itself, when it starts. */
  variables: Record<string, string>;
  site: Site | null;
  /** Whether a macro or a feature of the build is only for the user's machine. */
  isLeftOut(name: string): boolean;
  /** The address that stands at each inlined part. */
  url?: string;
  /** The files that the solver's cases have opened, as absolute paths. */
  opened: string[];
  /** Set if the file was too large. Then it has no comments, and only the parts of a library that are named. */
  isCompact?: boolean;
  /** The `copies` that made it too large. The site's libraries of those names take their place. */
  tooLarge?: readonly string[];
  trial?: Trial;
}

export interface SingleFile {
  bytes: Buffer;
  /** Where its header goes, if some lines must stay first. */
  headerAt?: number;
  /** The files that it was made from, as absolute paths. */
  read: string[];
  /** The build's macros and features that are written into it, as the user wrote them. */
  written: string[];
  /** What the run's build has, and the judge's will not. */
  lost: string[];
  changes: JudgeChange[];
  /** The user's files with the name of a site's library: those that are inlined, the largest first; and those that are not. */
  copies?: { inlined: string[]; left: string[] };
  warnings?: string[];
  /** How it is built and run: by the site, or else as the request's trial. */
  alone(bytes: Buffer): LoneProgram;
}

/** A program in a folder that holds only `files`. */
export interface LoneProgram {
  /** Contents by their names. */
  files: Record<string, string | Buffer>;
  build: Command[];
  /** Runs after the build, with no input. It may fail. */
  firstRun?: Command;
  /** For its build, and for its cases. Of the user's variables, both get only those that lead to the compilers. */
  variables?: Record<string, string>;
  runVariables?: Record<string, string>;
  command: Command;
  /** The file that holds the program after the build. */
  program: string;
  /** The site's conditions that this machine cannot give. */
  unmet: string[];
  /** In what the site's build differs from the user's, as the likely cause of a failure. */
  hint?: string;
  /** What is built instead if that command fails. */
  otherwise?: { unless: Command; program: LoneProgram };
}
