/** What each setting of a search gains over the defaults. */

import type { Scale } from "../model/scale.ts";
import { differenceOn } from "../statistics/differences.ts";
import { pairedTest } from "../statistics/paired-test.ts";
import { scaleFor } from "../statistics/scales.ts";
import type { Beliefs } from "./beliefs.ts";
import { isDefaults, type Search, type Trial } from "./search.ts";
import { encode, isInside } from "./space.ts";

/** A trial has few seeds, and seeds of different sizes skew its gains. The t-test then needs this level to cover 95%. */
const FEW_SEEDS_ALPHA = 0.03;

/** Over the defaults, on the tuning's scale; positive is better. `ci` is its 95% interval. Null if unknown. */
export interface Gain {
  gain: number | null;
  ci: [number, number] | null;
}

/** A trial against the defaults, on the seeds that they share in its round. Null if they share none. */
export function measuredGain(
  search: Search,
  scale: Scale,
  trials: readonly Trial[],
  trial: Trial,
): Gain | null {
  if (isDefaults(search, trial)) return { gain: 0, ci: null };
  const usual = new Map(
    trials
      .filter((each) => each.round === trial.round && isDefaults(search, each))
      .flatMap(({ cases }) => cases.map(({ seed, score }) => [seed, score])),
  );
  const pairs = trial.cases.flatMap(({ seed, score }) => {
    const before = usual.get(seed);
    return before === undefined || (before ?? score) === null ? [] : [[before, score]];
  });
  if (pairs.length === 0) return null;
  if (scaleFor(scale, search.objective, pairs.flat()) !== scale) return { gain: null, ci: null };
  const { mean, ci } = pairedTest(
    pairs.map(([before, after]) => differenceOn(scale, search.objective, before, after).gain),
    FEW_SEEDS_ALPHA,
  );
  return { gain: mean + 0, ci: pairs.length > 1 ? ci : null };
}

/** A stored tuning may have run the defaults in its first round only. */
export function estimatedGain(beliefs: Beliefs | null, scale: Scale, { params }: Trial): Gain {
  if (beliefs?.search.scale !== scale) return { gain: null, ci: null };
  const [own, usual] = [params, beliefs.search.defaults].map((each) =>
    encode(beliefs.search.space, each),
  );
  if (!isInside(own) || !isInside(usual)) return { gain: null, ci: null };
  return { gain: beliefs.gap(own, usual).loss, ci: null };
}
