/** Holds a tuning's winner against the defaults, on seeds that it was not tuned on. */

import type { Verdict } from "../model/case.ts";
import type { Run } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import type { TuneStudy } from "../model/study.ts";
import { type Comparison, compareRuns } from "../statistics/compare.ts";
import { casesOf, scaleOf } from "./stored-search.ts";

export interface CaseFailure {
  seed: string;
  verdict: Verdict | "truncated";
}

export interface Confirmation {
  /** Null until both have run. */
  confirmation: Comparison | null;
  /** The seeds on which the winner failed, and the defaults did not. */
  newFailures: CaseFailure[];
  /** The seeds on which every setting failed, which is the solver's fault. They count for none. */
  badSeeds: CaseFailure[];
  /** Whether it won, and failed on no more seeds than the defaults. */
  confirmed: boolean;
}

export function failuresOf(run: Run): CaseFailure[] {
  return casesOf(run)
    .filter(({ score }) => score === null)
    .map(({ seed, verdict }) => ({ seed, verdict: verdict === "OK" ? "truncated" : verdict }));
}

function failuresOnlyOf(run: Run, other: Run): CaseFailure[] {
  const shared = new Set(failuresOf(other).map(({ seed }) => seed));
  return failuresOf(run).filter(({ seed }) => !shared.has(seed));
}

/** A comparison on the tuning's scale, and whether the run won it with no more failures than the baseline. */
export function contest(study: TuneStudy, baseline: Run, run: Run): [Comparison, boolean] {
  const scale: Scale | undefined = study.scale && scaleOf(study, [baseline, run]);
  const [comparison] = compareRuns([baseline, run], { scale });
  const isSafe = failuresOnlyOf(run, baseline).length <= failuresOnlyOf(baseline, run).length;
  return [comparison, comparison.conclusion === "better" && isSafe];
}

/** The indexes of the two runs, the defaults' first. Empty unless the tuning has ended with another winner than the defaults. */
export function confirmingIndexes({ complete, winner, raced }: TuneStudy): number[] {
  return complete && winner && raced !== null ? [raced, raced + 1] : [];
}

export function confirm(study: TuneStudy, defaults: Run, winner: Run): Confirmation {
  const [confirmation, hasWon] = contest(study, defaults, winner);
  const failures = failuresOf(winner);
  // A seed that fails for both is the solver's fault only if the defaults work elsewhere.
  const areDefaultsSound = 2 * failuresOf(defaults).length < defaults.cases.length;
  const newFailures = areDefaultsSound ? failuresOnlyOf(winner, defaults) : failures;
  return {
    confirmation,
    newFailures,
    badSeeds: failures.filter(({ seed }) => !newFailures.some((each) => each.seed === seed)),
    confirmed: hasWon && (areDefaultsSound || failures.length === 0),
  };
}
