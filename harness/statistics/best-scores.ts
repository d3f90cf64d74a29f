import type { Objective } from "../../contracts/index.ts";
import type { CaseResult } from "../model/case.ts";
import type { RunHistory } from "../model/digest.ts";
import { selectRuns } from "../model/digest.ts";
import { judgeOf, judgesDiffer } from "../model/judge.ts";
import type { Run } from "../model/run.ts";
import { unifyInputs } from "./input-numbers.ts";
import { beatsBest } from "./scales.ts";
import { order } from "./scores.ts";

/** The best score on a seed, and the run that first got it. */
export interface SeedBest {
  score: number;
  /** What rounding took from the score. */
  rest?: number;
  run: string;
}

export interface Bests {
  /** Undefined if no run has a score on that case's input. */
  of(record: Pick<CaseResult, "seed" | "inputHash">): SeedBest | undefined;
}

/** The best score that any run has on each input. */
export class BestScores implements Bests {
  private readonly history: RunHistory;
  private readonly same: Int32Array;
  private readonly scores: Float64Array;
  private readonly rests: Float64Array;
  private readonly holders: Int32Array;

  /** Every run of `history` counts, so the caller leaves out those of other problems and judges. */
  constructor(history: RunHistory, objective: Objective) {
    const { same } = unifyInputs(history);
    const bests = new Float64Array(same.length).fill(Number.NaN);
    const holders = new Int32Array(same.length);
    const bestRests = new Float64Array(same.length);
    const maximising = objective === "max";
    history.runs.forEach(({ inputs, scores, rests }, place) => {
      for (let at = 0; at < inputs.length; at++) {
        const input = same[inputs[at]];
        const rest = rests?.[at] ?? 0;
        const isBetter =
          scores[at] === bests[input]
            ? order(objective, rest, bestRests[input]) > 0
            : beatsBest(maximising, scores[at], bests[input]);
        if (!isBetter) continue;
        bestRests[input] = rest;
        bests[input] = scores[at];
        holders[input] = place;
      }
    });
    this.history = history;
    this.same = same;
    this.scores = bests;
    this.rests = bestRests;
    this.holders = holders;
  }

  of({ seed, inputHash }: Pick<CaseResult, "seed" | "inputHash">): SeedBest | undefined {
    const input = this.same[this.history.inputs.numberOf(seed, inputHash)];
    const score = this.scores[input];
    if (score === undefined || Number.isNaN(score)) return undefined;
    return {
      score,
      rest: this.rests[input] || undefined,
      run: this.history.runs[this.holders[input]].header.id,
    };
  }
}

/** The bests that some runs of one problem are held against: their own, and those of like runs. */
export function bestsFor(history: RunHistory, runs: readonly Pick<Run, "header">[]): Bests {
  const { problem } = runs[runs.length - 1].header;
  const ids = new Set(runs.map(({ header }) => header.id));
  const judges = runs.map(({ header }) => judgeOf(header.problem));
  const like = selectRuns(
    history,
    (other) =>
      ids.has(other.id) ||
      (other.problem.name === problem.name &&
        !other.excluded &&
        runs.some(({ header }) => header.limits.slowdown === other.limits.slowdown) &&
        judges.some((judge) => !judgesDiffer(judge, other.judge))),
  );
  return new BestScores(like, problem.objective);
}
