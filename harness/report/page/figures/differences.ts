import type { Scale } from "../../../model/scale.ts";
import { pairUp } from "../../../statistics/compare.ts";
import type { Pair } from "../../../statistics/findings.ts";
import type { Page, ShownRun } from "../page.ts";

/** A run against the baseline on each seed, the largest loss first. Charts and Cases both go by this order. */
export function differencesOf(page: Page, run: ShownRun): { scale: Scale; pairs: Pair[] } {
  const runs = [page.runs[0], run];
  const { terms, sets } = pairUp(runs, { scale: page.scaleFor(runs) }, page.bests);
  return { scale: terms.scale, pairs: sets[0].sort((a, b) => a.gain - b.gain) };
}
