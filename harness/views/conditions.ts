/** Warnings about the conditions that cases ran under: jobs, clocks and machines. */

import type { CaseRecord } from "../model/case.ts";
import { PLAIN_CLOCK_CAUSES } from "../model/case.ts";
import type { Run, RunHeader } from "../model/run.ts";
import { plainCases, waitedShare } from "../statistics/conditions.ts";
import { sharedCases } from "../statistics/scores.ts";
import { describeLimit, formatPercent, plural } from "./format.ts";

const UNLIKE_SPEEDS = 1.15;
/** Cases that waited for this share of their time were clearly held up. Shorter cases wait mostly for seedbed itself. */
const [LONG_WAIT, MIN_CASE_MS] = [0.15, 50];
const TOGETHER = "Run the solvers in one command.";

/** The warning for more jobs than cores, if the run had that. */
export function jobsWarning(run: Run): string | null {
  const { header } = run;
  const { jobs, machine } = header.resumes.at(-1) ?? header;
  if (jobs <= machine.cores || plainCases(run).length === 0) return null;
  return `--jobs ${jobs} exceeds the machine's ${plural(machine.cores, "core")}, so timed scores are lower. Use --jobs ${machine.cores}.`;
}

/** Says that a solver could not have the clock that its run asked for. */
export function plainClockWarning({ header, cases }: Run): string | null {
  const cause = cases.find(({ plainClock }) => plainClock !== undefined)?.plainClock;
  const { slowdown, steps } = header.limits;
  if (cause === undefined || (steps !== null && slowdown === undefined)) return null;
  const effect =
    slowdown === undefined || header.program.kind === "module"
      ? "Other programs can slow it down. To accept that, give --clock wall."
      : "It was paused many times a second instead.";
  return `the solver had the wall clock, not seedbed's: ${PLAIN_CLOCK_CAUSES[cause]}. ${effect}`;
}

/** The warning for cases on the plain clock that waited long for a core. */
export function busyWarning(runs: readonly Run[]): string | null {
  const shares = runs.flatMap((run) => {
    const isTimed = run.header.limits.steps === null && jobsWarning(run) === null;
    const isLate = run.cases.some(({ verdict }) => verdict === "TLE");
    const cases = plainCases(run).filter(({ timeMs }) => (timeMs ?? 0) >= MIN_CASE_MS);
    return isTimed || isLate ? waitedShare(cases) : [];
  });
  const share = Math.max(0, ...shares);
  return share < LONG_WAIT
    ? null
    : `the machine was busy: cases waited ${formatPercent(share, 0)} of their time. Close other programs, and run again.`;
}

export function limitsWarning(runs: readonly Run[]): string | null {
  const known = runs.filter(({ header }) => header.program.kind !== "imported");
  const limits = new Set(known.map(({ header }) => describeLimit(header)));
  return limits.size > 1
    ? `the runs had different limits (${[...limits].join(" and ")}), so this is not a fair comparison.`
    : null;
}

/** What a case ran on: the processors of this machine, or a worker's speed if its clock was not scaled to those. */
function machineOf(
  { machine, resumes }: RunHeader,
  { workerSpeed, workerClock }: CaseRecord,
): number | string {
  const cpus = [machine, ...resumes.map((resume) => resume.machine)].map(({ cpu }) => cpu);
  return (workerClock === undefined ? workerSpeed : undefined) ?? [...new Set(cpus)].join(" or ");
}

function machinesWarning(runs: readonly Run[], rows: readonly CaseRecord[][]): string | null {
  const unlike = (a: number | string, b: number | string): boolean =>
    typeof a === "number" && typeof b === "number"
      ? Math.max(a / b, b / a) > UNLIKE_SPEEDS
      : a !== b;
  const mixed = rows
    .map((row) => row.map((record, at) => machineOf(runs[at].header, record)))
    .filter((row) => row.some((machine) => unlike(machine, row[0])));
  if (mixed.length === 0) return null;
  const example = [...new Set(mixed[0])].map((machine) =>
    typeof machine === "number" ? `a worker of speed ${machine}` : machine,
  );
  return `on ${plural(mixed.length, "seed")} the runs had different machines (${example.join("; ")}). ${TOGETHER}`;
}

function jobsDifferWarning(runs: readonly Run[], rows: readonly CaseRecord[][]): string | null {
  const local = rows.filter((row) => row.every(({ worker }) => worker === undefined));
  if (local.length === 0) return null;
  const jobs = runs.map(({ header }) =>
    [...new Set([header, ...header.resumes].map((each) => each.jobs))].sort().join(" and "),
  );
  if (new Set(jobs).size < 2) return null;
  const list = runs.map(({ header }, at) => `${header.id} had --jobs ${jobs[at]}`);
  return `${list.join(", ")}. Give each the same --jobs, to be fair.`;
}

function clocksWarning(runs: readonly Run[]): string | null {
  const clocks = runs.map((run) => (plainCases(run).length > 0 ? "plain" : "fair"));
  if (new Set(clocks).size < 2) return null;
  const ids = runs.filter((_, at) => clocks[at] === "plain").map(({ header }) => header.id);
  return `only ${ids.join(" and ")} had the wall clock. To be fair, run them all with --clock wall.`;
}

/** The ways in which some runs' conditions differed on the seeds that they share, each with its remedy. */
export function conditionWarnings(runs: readonly Run[]): string[] {
  const timed = runs.filter(
    ({ header }) => header.program.kind !== "imported" && header.limits.steps === null,
  );
  const rows = timed.length < 2 ? [] : sharedCases(timed);
  // The runs of one command take turns on each seed, so they have the same jobs.
  const isOneCommand = timed.every(
    ({ header, cases }) =>
      cases.every(({ reusedFrom }) => reusedFrom === undefined) &&
      header.batch === timed[0].header.batch &&
      header.resumes.length === 0,
  );
  return [
    machinesWarning(timed, rows),
    rows.length === 0 ? null : clocksWarning(timed),
    isOneCommand ? null : jobsDifferWarning(timed, rows),
  ].filter((warning) => warning !== null);
}
