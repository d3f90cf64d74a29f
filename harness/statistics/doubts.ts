/** What keeps a lead on some scale from deciding a comparison. */

import type { Objective } from "../../contracts/index.ts";
import type { ExactScore } from "../model/counted-cases.ts";
import type { Scale } from "../model/scale.ts";
import { differenceOn } from "./differences.ts";
import { failuresComeLast, leastOf } from "./scales.ts";
import { sum } from "./scores.ts";

/**
 * `scale`: none is set, and the raw and relative scales have different leaders.
 * `failure`: only the leader has failed, and the contest's scale has no value for a failure.
 * `unjudged`: the lead needs the leader's JE cases to be left out.
 * `scorer`, `tester`: that tool was changed between the runs.
 */
export type Doubt = "scale" | "failure" | "unjudged" | "scorer" | "tester";

export type ScorePair = readonly [baseline: ExactScore, run: ExactScore];

export function failuresIn(pairs: readonly ScorePair[]): { run: number; baseline: number } {
  const count = (side: number): number => pairs.filter((pair) => pair[side] === null).length;
  return { run: count(1), baseline: count(0) };
}

/** `lead` is positive if the run leads, and negative if the baseline does. */
export function doubtOf(
  lead: number,
  pairs: readonly ScorePair[],
  set: Scale | undefined,
  objective: Objective,
): Doubt | undefined {
  const least = leastOf(pairs.flat().map((score) => (score === null ? null : Number(score))));
  const [baselineFails, runFails] = [0, 1].map((side) => pairs.some((pair) => pair[side] === null));
  const leadByFailures = Number(baselineFails) - Number(runFails);
  if (failuresComeLast(set, objective, least) && lead * leadByFailures < 0) return "failure";
  if (set !== undefined || least < 0) return undefined;
  const rawLead =
    failuresComeLast("raw", objective, least) && (baselineFails || runFails)
      ? leadByFailures
      : sum(pairs.map((pair) => differenceOn("raw", objective, ...pair).gain));
  return Math.sign(lead) * rawLead < 0 ? "scale" : undefined;
}
