import type { Params, ParamValue } from "../../contracts/index.ts";
import type { Limits } from "./limits.ts";
import type { Run, RunFields } from "./run.ts";
import type { Scale } from "./scale.ts";

/** One parameter of a tuning's space. */
export type Dimension =
  | { name: string; choices: ParamValue[] }
  | { name: string; low: number; high: number; log: boolean; whole: boolean };

export type Budget = { cases: number } | { ms: number };

/** One setting of an earlier tuning, with how far it was below the best of its block. */
export interface EarlierResult {
  params: Params;
  block: number;
  loss: number;
  noise: number;
}

/** The inputs whose metric is from `low` to `high`. */
export interface InputClass {
  label: string;
  low: number | string;
  high: number | string;
  seeds: string;
  freshSeeds: string;
}

export interface StudyBase {
  format: number;
  id: string;
  /** What each of its runs is made from. */
  template: RunFields;
  /** The parameters that were given with the solver's name. */
  given: Params;
  /** The id of each run, at that run's `index`. Null where the id is not known. */
  runIds: (string | null)[];
}

export interface SweepStudy extends StudyBase {
  kind: "sweep";
  grid: Params[];
  timeLimitsMs: number[];
  /** If set, each time limit is tried at each of these. */
  slowdowns?: number[];
  margin: number;
  by: string | null;
  /** Set if `--scale` was given. */
  scale?: Scale;
}

export interface TuneStudy extends StudyBase {
  kind: "tune";
  space: Dimension[];
  budget: Budget;
  /** Unset if the contest had none. */
  scale?: Scale;
  /** The seeds that are kept for confirming the winner. The template has the seeds to tune on. */
  freshSeeds: string;
  /** The index of each round's first run. */
  rounds: { first: number; isFinal: boolean }[];
  /** Set by `--by`; and when the search ends, the best setting for each class. */
  by?: { metric: string; classes: InputClass[] };
  classWinners?: Params[];
  /** Set by `--from`: that tuning's id, and a copy of what it found. */
  from?: string;
  earlier?: EarlierResult[];
  spentMs: number;
  /** Set if its settings need builds: how many there were, and their time in the job slots. */
  builds?: { count: number; ms: number };
  /** Set when the search ends: how many runs it had, and the index of the run that won. */
  raced: number | null;
  winner: number | null;
  /** The winner's values, so that they are known even if its run is deleted. */
  winnerParams?: Params;
  complete: boolean;
}

/** After the search come the runs on fresh seeds: the defaults, the winner if it is another setting, and each class's setting. */
export function firstClassRun({ raced, winner }: TuneStudy): number {
  return (raced ?? 0) + (winner ? 2 : 1);
}

/** How many of those a tuning needs. */
export function confirmingRuns(study: TuneStudy): number {
  const { raced, winner, winnerParams, classWinners = [] } = study;
  const isSplit = classWinners.some(
    (params) => JSON.stringify(params) !== JSON.stringify(winnerParams),
  );
  if (isSplit) return firstClassRun(study) - (raced ?? 0) + classWinners.length;
  return winner ? 2 : 0;
}

/** A sweep or a tuning: the contents of `study.json`. */
export type Study = SweepStudy | TuneStudy;

export interface SweepResult {
  study: SweepStudy;
  runs: Run[];
}

export interface TuneResult {
  study: TuneStudy;
  /** The candidates, in the order in which they were tried; then the two runs of the confirmation; then, with `by`, a run for each class. */
  runs: Run[];
}

/** The tuned parameters that are real numbers. */
export function realsOf({ space }: TuneStudy): string[] {
  return space
    .filter((dimension) => "whole" in dimension && !dimension.whole)
    .map(({ name }) => name);
}

/** The values of the tuned parameters. One that has no value is left to the program's own default. */
export function tunedParams({ space }: TuneStudy, params: Params): Params {
  const known = space.filter(({ name }) => Object.hasOwn(params, name));
  return Object.fromEntries(known.map(({ name }) => [name, params[name]]));
}

/** The limits of each column of a sweep. */
export function columnsOf(
  study: Pick<SweepStudy, "timeLimitsMs" | "slowdowns">,
  limits: Limits,
): Limits[] {
  const { timeLimitsMs, slowdowns = [limits.slowdown] } = study;
  return timeLimitsMs.flatMap((timeMs) =>
    slowdowns.map((slowdown) => ({
      ...limits,
      timeMs,
      slowdown: slowdown === 1 ? undefined : slowdown,
    })),
  );
}
