/** A config in seedbed's own terms, whichever kind of file it was read from. */

import { resolve } from "node:path";
import type { Objective, Params } from "../../contracts/index.ts";
import type { InvalidScore } from "../model/invalid-score.ts";
import type { Scale } from "../model/scale.ts";
import type { SiteChoice } from "../model/sites/site.ts";
import type { Command, ExternalProblem, ProblemName } from "../model/task.ts";
import type { Tables } from "../options/tables.ts";
import type { ProgramSource } from "../programs/snapshots/known-files.ts";
import type { ConfigFile } from "./schema.ts";

export type ProblemSource =
  | { kind: "built-in"; name?: string }
  | ({ kind: "module"; path: string } & Partial<ProblemName>)
  | Omit<ExternalProblem, "root">;

/** What a config shows of a contest's tools. */
export interface Tools {
  tester?: Command;
  /** Its other words that may be their paths. */
  words: string[];
}

export interface ConfiguredProblem {
  name?: string;
  objective?: Objective;
  timeLimitMs?: number;
  memoryLimitMb?: number;
  stackLimitMb?: number;
  invalidScore?: InvalidScore;
  scale?: Scale;
  site?: SiteChoice;
  /** Unset for a problem that needs none. */
  tools?: Tools;
  /** Names for the values on an input's first line. */
  inputMetrics?: string[];
  /** Reads an input on stdin, and prints `[DATA]` lines. */
  measure?: Command;
  /** The HTML file of a saved copy of the contest's web visualiser. */
  webVis?: string;
  /** What looks wrong in its commands. */
  doubts?: string[];
  /** Throws if the problem is not fully described. That matters only to commands which use it. */
  source(): ProblemSource;
}

export type ConfiguredSolver = { params: Params } & (
  | { kind: "module"; use: string }
  | {
      kind: "program";
      source: ProgramSource;
      /** The parameters whose defaults are written with a decimal point. */
      reals: string[];
      /** Whether a parameter may be given without being declared. */
      takesAnyParam: boolean;
      /** What looks wrong in its commands. */
      doubts?: string[];
    }
);

export interface Config extends Tables, Pick<ConfigFile, "bundle"> {
  /** The file, as the user named it; null if there is none. */
  readonly path: string | null;
  /** The folder that paths in the file are relative to. */
  readonly folder: string;
  readonly problem?: ConfiguredProblem;
  readonly solvers: ReadonlyMap<string, ConfiguredSolver>;
  /** Where `import` looks by default. */
  readonly importFolder?: string;
  /** Why the file is not used, if a command goes on without it. */
  readonly fault?: string;
}

export function noConfig(): Config {
  return { path: null, folder: resolve("."), solvers: new Map() };
}
