import type { Metrics, Objective, Params, ParamValue, Trace } from "../../contracts/index.ts";

/** The version of everything in a run's folder. docs/store.md describes it. */
export const FORMAT_VERSION = 1;

export const VERDICTS = ["OK", "WA", "TLE", "MLE", "OLE", "RE", "JE"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** Files by their relative path, each as the SHA-256 under which the store keeps its bytes. */
export type Files = Record<string, string>;

/** A program and its arguments, with placeholders such as `{seed}` still in them. */
export type Command = string[];

/** A contest with tools of its own. Every `root` is a folder, relative to the results folder. */
export interface ExternalProblem {
  kind: "external";
  root: string;
  build: Command[];
  /** Globs of the files that the tools are made from. */
  sources: string[];
  inputs?: string;
  generate?: Command;
  tester?: Command;
  score?: Command;
  vis?: Command;
  /** A hash of the scorer and the tester, with the files that they name. */
  judgeHash?: string;
  pattern?: string;
  invalidScore?: number;
  inputMetrics: string[];
}

/** One of pahcer's test steps. */
export interface Step {
  command: Command;
  folder: string;
  stdin?: string;
  stdout?: string;
  stderr?: string;
  measured: boolean;
}

/** A contest that a pahcer config describes. The steps up to the last measured one are the solver. */
export interface PahcerProblem {
  kind: "pahcer";
  root: string;
  pattern: string;
  /** The file that the first step reads, and the one that the solver's last step writes. */
  input?: string;
  output?: string;
  scoring: Step[];
}

/** All that is needed to make a problem's inputs and judge its answers again. */
export type ProblemDefinition = { name: string; objective: Objective } & (
  | { kind: "built-in" }
  | ({ kind: "module" } & Script)
  | ExternalProblem
  | PahcerProblem
  | { kind: "imported" }
);

/** A compiled module: the hashes of its script and of the script's source map. */
export interface Script {
  code: string;
  map: string;
}

/** All that is needed to run a solver again, whatever has been edited since. */
export type Program =
  | ({ kind: "module" } & Script)
  | ({ kind: "command"; command: Command } & BuiltFiles)
  | ({ kind: "steps"; steps: Step[] } & BuiltFiles)
  | { kind: "imported"; file: string };

/** A built program and its sources, by their paths from `root`. */
export interface BuiltFiles {
  root: string;
  build: Command[];
  files: Files;
  executables: string[];
}

export interface Limits {
  timeMs: number;
  memoryMb: number;
  outputMb: number;
  /** If set, the solver's deadline counts steps, not time. */
  steps: number | null;
}

export interface Machine {
  host: string;
  platform: string;
  cpu: string;
  cores: number;
  memoryMb: number;
  node: string;
  seedbed: string;
}

/** What decides the outcome of a case, beside its seed. */
export interface Task {
  problem: ProblemDefinition;
  program: Program;
  params: Params;
  limits: Limits;
}

/** The contents of `run.json`. */
export interface RunHeader extends Task {
  format: number;
  id: string;
  createdAt: string;
  /** The runs of one command share a batch, and are numbered within it. */
  batch: string;
  index: number;
  solver: string;
  /** The solver with the parameters that were given for it. */
  label: string;
  sources: Files;
  seeds: string;
  /** The time limit that the run would have had without flags. */
  contestTimeMs?: number;
  note: string | null;
  /** The flags that chose the config and the problem, where they were given. */
  given: { config?: string; problem?: string };
  git: { commit: string; dirty: boolean } | null;
  machine: Machine;
  jobs: number;
  resumes: { at: string; machine: Machine; jobs: number }[];
  /** The sweep or tuning that the run is a part of. */
  study?: string;
  /** Set on the two runs of `--until-decided`. */
  untilDecided?: { tolerance: number };
  /** Whether the run is taken out of the bests. */
  excluded?: boolean;
}

/** How one case ended. */
export interface CaseResult {
  seed: string;
  verdict: Verdict;
  score: number | null;
  timeMs: number | null;
  /** User and system time, where the operating system gives it for the case alone. */
  cpuMs: number | null;
  memoryMb: number | null;
  metrics: Metrics;
  message: string | null;
  /** The SHA-256 of the input. */
  inputHash: string | null;
  trace?: Trace;
  /** For a case from a queue: the worker's name, and its speed by its calibration. */
  worker?: string;
  workerSpeed?: number;
}

/** Bytes in the run's `data.bin`, as `[offset, length]`. */
export type Span = [number, number];

/** One line of `journal.jsonl`. */
export interface CaseRecord extends CaseResult {
  output?: Span;
  log?: Span;
}

export interface Run {
  readonly header: RunHeader;
  /** The finished cases, in the order of the run's seeds. */
  readonly cases: CaseRecord[];
  /** The seeds that have no result yet. */
  readonly pending: string[];
}

/** One parameter of a tuning's space. */
export type Dimension =
  | { name: string; choices: ParamValue[] }
  | { name: string; low: number; high: number; log: boolean; whole: boolean };

export type Budget = { cases: number } | { ms: number };

export interface StudyBase {
  format: number;
  id: string;
  /** What each of its runs is made from, and the parameters that were given with the solver. */
  template: Omit<RunHeader, "format" | "id">;
  given: Params;
}

export interface SweepStudy extends StudyBase {
  kind: "sweep";
  grid: Params[];
  timeLimitsMs: number[];
  margin: number;
  by: string | null;
}

export interface TuneStudy extends StudyBase {
  kind: "tune";
  space: Dimension[];
  budget: Budget;
  scale: "raw" | "relative" | "log" | "rank";
  /** The seeds that are kept back to confirm on. Those to tune on are the template's. */
  freshSeeds: string;
  spentMs: number;
  /** Once the race is over: how many runs it had, and the index of the one that won. */
  raced: number | null;
  winner: number | null;
  complete: boolean;
}

/** The contents of `study.json`. */
export type Study = SweepStudy | TuneStudy;
