/** The small form of a run. It is enough to list and rank thousands of runs. */

import type { CaseRecord, Verdict } from "./case.ts";
import { exactScore, judged, subtract } from "./counted-cases.ts";
import type { Judge } from "./judge.ts";
import { judgeOf } from "./judge.ts";
import type { Run, RunHeader } from "./run.ts";
import type { ProblemName } from "./task.ts";
import { awaitsProof, provesJudge } from "./tool-failure.ts";
import { versionOf } from "./version.ts";

/** A run's header without its files and commands. */
export interface BriefHeader extends Omit<RunHeader, "problem" | "program" | "sources"> {
  problem: ProblemName;
  judge: Judge;
}

export interface CaseCounts {
  /** Finished cases, and the cases that the run is meant to have. */
  finished: number;
  planned: number;
  failures: Partial<Record<Verdict, number>>;
  maxTimeMs: number | null;
  maxMemoryMb: number | null;
}

/** Some judged cases. */
export interface ScoreList {
  /** For each case: the number of its input in an `InputTable`, and its score. */
  readonly inputs: Int32Array;
  /** NaN is a failure. */
  readonly scores: Float64Array;
  /** What rounding took from each score. It is set only if some score is beyond 2⁵³. */
  readonly rests?: Float64Array;
}

export interface RunDigest extends ScoreList {
  readonly header: BriefHeader;
  readonly counts: CaseCounts;
  /** Equal for runs with the same solver, code and parameters. */
  readonly version: string;
  /** How many of the scores are the run's own. The others, which come last, are copies made by `--reuse`. */
  readonly ownScores: number;
  /** The inputs of its JE cases. */
  readonly unjudged: readonly number[];
  /** Whether a case shows that the judge works, and whether a JE would be WA if one did. */
  readonly provesJudge: boolean;
  readonly awaitsProof: boolean;
}

/** Gives a number to each pair of a seed and an input hash. */
export class InputTable {
  readonly seeds: string[] = [];
  readonly hashes: (string | null)[] = [];
  private readonly numbers = new Map<string, number>();

  numberOf(seed: string, hash: string | null): number {
    const key = `${seed} ${hash}`;
    let number = this.numbers.get(key);
    if (number === undefined) {
      number = this.seeds.push(seed) - 1;
      this.hashes.push(hash);
      this.numbers.set(key, number);
    }
    return number;
  }
}

/** A contest as its config and its files are now. */
export interface TodaysProblem extends ProblemName {
  timeLimitMs?: number;
  /** It reads the tools' files, so it is asked only if stored runs disagree. It has the files that `like` has opened. */
  judge(like: Judge): Judge;
}

/** Runs, oldest first, with the table that numbers their inputs. */
export interface RunHistory {
  readonly runs: readonly RunDigest[];
  readonly inputs: InputTable;
  readonly today?: TodaysProblem;
  /** By id: for the run that confirmed a tuning's winner, the run of the defaults that it beat. */
  readonly winners?: ReadonlyMap<string, string>;
}

export function briefOf({ problem, program: _p, sources: _s, ...rest }: RunHeader): BriefHeader {
  const { name, objective } = problem;
  return { ...rest, problem: { name, objective }, judge: judgeOf(problem) };
}

const larger = (a: number | null, b: number | null | undefined): number | null =>
  b != null && (a === null || b > a) ? b : a;

export function countCases({ cases, pending }: Run): CaseCounts {
  const counts: CaseCounts = {
    finished: cases.length,
    planned: cases.length + pending.length,
    failures: {},
    maxTimeMs: null,
    maxMemoryMb: null,
  };
  for (const { verdict, timeMs, memoryMb } of cases) {
    if (verdict !== "OK") counts.failures[verdict] = (counts.failures[verdict] ?? 0) + 1;
    counts.maxTimeMs = larger(counts.maxTimeMs, timeMs);
    counts.maxMemoryMb = larger(counts.maxMemoryMb, memoryMb);
  }
  return counts;
}

export function digestOf(run: Run, table: InputTable): RunDigest {
  const all = judged(run);
  const own = all.filter(({ reusedFrom }) => reusedFrom === undefined);
  const cases = [...own, ...all.filter(({ reusedFrom }) => reusedFrom !== undefined)];
  const inputOf = ({ seed, inputHash }: CaseRecord): number => table.numberOf(seed, inputHash);
  const rests = cases.map((record) => subtract(exactScore(record) ?? 0, record.score ?? 0));
  return {
    header: briefOf(run.header),
    counts: countCases(run),
    version: versionOf(run.header),
    inputs: new Int32Array(cases.map(inputOf)),
    scores: new Float64Array(cases.map(({ score }) => score ?? Number.NaN)),
    rests: rests.some((rest) => rest !== 0) ? new Float64Array(rests) : undefined,
    ownScores: own.length,
    unjudged: run.cases.filter(({ verdict }) => verdict === "JE").map(inputOf),
    provesJudge: run.cases.some(provesJudge),
    awaitsProof: run.cases.some(awaitsProof),
  };
}

/** The history of some runs that are in memory, in the given order. */
export function historyOf(runs: readonly Run[]): RunHistory {
  const inputs = new InputTable();
  return { runs: runs.map((run) => digestOf(run, inputs)), inputs };
}

export function selectRuns(
  history: RunHistory,
  keep: (header: BriefHeader) => boolean,
): RunHistory {
  return { ...history, runs: history.runs.filter(({ header }) => keep(header)) };
}
