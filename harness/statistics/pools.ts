/** Pools the runs of one version under the same conditions, so that they are ranked as one. */

import type { RunDigest, ScoreList } from "../model/digest.ts";
import { conditionsOf } from "../model/version.ts";
import { groupBy } from "./scores.ts";

export interface Pool extends ScoreList {
  /** The first stands for the version. */
  runs: RunDigest[];
  /** How many different inputs it has. */
  seeds: number;
  /** For each case, how many of the pool's cases have its input. Unset if none has another. */
  repeats?: Int32Array;
}

export function poolKeyOf({ version, header }: RunDigest): string {
  return [version, ...Object.values(conditionsOf(header))].join("\n");
}

/** A run that was made from the folder has the user's note about that code. Of those, the largest and oldest comes first. */
function byStanding(runs: readonly RunDigest[]): RunDigest[] {
  const isStandIn = ({ header }: RunDigest): number => Number(header.from !== undefined);
  const isInStudy = ({ header }: RunDigest): number => Number(header.study !== undefined);
  return runs.toSorted(
    (a, b) =>
      isInStudy(a) - isInStudy(b) || isStandIn(a) - isStandIn(b) || b.ownScores - a.ownScores,
  );
}

/** Copies are no evidence. A JE counts as a failure if another run has a judged case on that input. */
function poolOf(runs: RunDigest[], same: Int32Array, isJudged: (input: number) => boolean): Pool {
  const [first] = runs;
  if (runs.length === 1 && first.unjudged.length === 0 && first.ownScores === first.scores.length)
    return { ...first, runs, seeds: first.scores.length };
  const [inputs, scores, rests]: number[][] = [[], [], []];
  const counts = new Map<number, number>();
  const add = (input: number, score: number, rest = 0): void => {
    inputs.push(input);
    scores.push(score);
    rests.push(rest);
    counts.set(same[input], (counts.get(same[input]) ?? 0) + 1);
  };
  for (const run of runs) {
    for (let at = 0; at < run.ownScores; at++) add(run.inputs[at], run.scores[at], run.rests?.[at]);
    for (const input of run.unjudged.filter(isJudged)) add(input, Number.NaN);
  }
  return {
    runs: byStanding(runs),
    seeds: counts.size,
    inputs: new Int32Array(inputs),
    scores: new Float64Array(scores),
    rests: rests.some((rest) => rest !== 0) ? new Float64Array(rests) : undefined,
    repeats:
      counts.size < inputs.length
        ? new Int32Array(inputs.map((input) => counts.get(same[input]) ?? 1))
        : undefined,
  };
}

/** `runs` have one judge, and come oldest first. So do the pools. */
export function poolsOf(runs: readonly RunDigest[], same: Int32Array): Pool[] {
  const judged = new Uint8Array(same.length);
  if (runs.some(({ unjudged }) => unjudged.length > 0))
    for (const { inputs } of runs) for (const input of inputs) judged[same[input]] = 1;
  return [...groupBy(runs, poolKeyOf).values()]
    .map((own) => poolOf(own, same, (input) => judged[same[input]] === 1))
    .filter(({ seeds }) => seeds > 0);
}
