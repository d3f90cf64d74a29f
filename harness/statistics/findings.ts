/** What the pairs of two runs say about which is better. */

import type { Objective } from "../../contracts/index.ts";
import type { CaseRecord } from "../model/case.ts";
import { exactScore } from "../model/counted-cases.ts";
import type { Scale } from "../model/scale.ts";
import type { Bests } from "./best-scores.ts";
import type { Difference } from "./differences.ts";
import { differenceOn, fewDominate } from "./differences.ts";
import type { Doubt, ScorePair } from "./doubts.ts";
import { doubtOf, failuresIn } from "./doubts.ts";
import type { Gain } from "./gain.ts";
import { gainOf } from "./gain.ts";
import type { PairedTest } from "./paired-test.ts";
import { ALPHA, holm, pairedTest, pairsNeeded, testWithoutLargeGains } from "./paired-test.ts";
import { direction, failureIsZero, leastOf, scaleFor } from "./scales.ts";
import { orderCases, type Score, sum } from "./scores.ts";

export type Conclusion = "better" | "worse" | "undecided";

/** What some pairs say of a run against its baseline. */
export interface Finding {
  pairs: number;
  /** Run minus baseline, on the scale. */
  meanDiff: number;
  ci: [number, number];
  /** The same two as shares of the baseline's scores, with plus for a gain. */
  gain: Gain;
  /** Corrected by Holm's method for the findings that were made with it. */
  p: number;
  wins: number;
  ties: number;
  losses: number;
  /** On how many of the pairs each of the two failed. */
  failed: { run: number; baseline: number };
  /** Whether a few seeds make up most of the differences. */
  fewSeedsDominate: boolean;
  conclusion: Conclusion;
  /** Set if it is undecided for a reason that more seeds would not remove. */
  doubt?: Doubt;
  /** If undecided: about how many more seeds would settle a difference of this size. */
  moreSeeds: number | null;
}

/** The baseline's case on one seed, then the run's. One of them may be JE. */
export type Row = CaseRecord[];

export interface Pair extends Difference {
  cases: Row;
  diff: number;
}

/** How rows are scored. `set` is the contest's scale or that of `--scale`, and `scale` the one that is used. */
export interface Terms {
  objective: Objective;
  set: Scale | undefined;
  scale: Scale;
  bests: Bests;
}

/** With fewer pairs, the spread is too uncertain to say how many more are needed. */
export const MIN_PAIRS_TO_FORECAST = 3;

export const isJudged = (row: Row): boolean => row.every(({ verdict }) => verdict !== "JE");
export const scoresIn = (rows: readonly Row[]): Score[] => rows.flat().map(({ score }) => score);
const scorePairOf = ([baseline, run]: Row): ScorePair => [exactScore(baseline), exactScore(run)];

export function pairsOf(rows: readonly Row[], { scale, objective, bests }: Terms): Pair[] {
  return rows.map((cases) => {
    const known = scale === "relative" ? bests.of(cases[0])?.score : undefined;
    const difference = differenceOn(scale, objective, ...scorePairOf(cases), known);
    return { ...difference, cases, diff: direction(scale, objective) * difference.gain + 0 };
  });
}

/** The t-test of the gains. If its p is not below `level`, no large gain of the leader may be the cause. */
function testGains(rows: readonly Row[], terms: Terms, level: number): PairedTest {
  const pairs = pairsOf(rows, terms);
  const plain = pairedTest(pairs.map(({ gain }) => gain));
  if (plain.p < level || !failureIsZero(terms.scale, terms.objective, leastOf(scoresIn(rows))))
    return plain;
  const side = Math.sign(plain.mean);
  const { mean, ci, p } = testWithoutLargeGains(
    pairs.map(({ gain }) => side * gain),
    pairs.map(({ gain, failureCost }) => -(side > 0 ? failureCost : failureCost + gain)),
  );
  if (mean <= 0 || p >= ALPHA) return plain;
  return { ...plain, p, ci: side > 0 ? [ci[0], plain.ci[1]] : [plain.ci[0], -ci[0]] };
}

/** Whether a lead is still there when the leader's JE cases count as failures. */
function survivesUnjudged(lead: number, all: readonly Row[], terms: Terms, level: number): boolean {
  const loser = lead > 0 ? 0 : 1;
  const rows = all.filter((row) => row[loser].verdict !== "JE");
  if (rows.every(isJudged)) return true;
  const { set, objective } = terms;
  const scale = scaleFor(terms.scale, objective, scoresIn(rows));
  const { mean, p } = testGains(rows, { ...terms, scale }, level);
  const isClear = p < level && Math.sign(mean) === lead;
  return isClear && doubtOf(lead, rows.map(scorePairOf), set, objective) === undefined;
}

/** One finding for each set of rows. They are corrected together. */
export function find(sets: readonly Row[][], terms: Terms): Finding[] {
  const { objective, set, scale } = terms;
  const level = ALPHA / sets.length;
  const judged = sets.map((rows) => rows.filter(isJudged));
  const tests = judged.map((rows) => testGains(rows, terms, level));
  const corrected = holm(tests.map(({ p }) => p));
  const most = scale === "rank" || scale === "relative" ? 1 : Number.POSITIVE_INFINITY;
  const sign = direction(scale, objective);
  return judged.map((rows, place) => {
    const [test, p] = [tests[place], corrected[place]];
    const lead = Math.sign(test.mean);
    const orders = rows.map(([baseline, run]) => orderCases(objective, run, baseline));
    const count = (wanted: number): number => orders.filter((each) => each === wanted).length;
    const doubt =
      doubtOf(lead, rows.map(scorePairOf), set, objective) ??
      (p < ALPHA && !survivesUnjudged(lead, sets[place], terms, level) ? "unjudged" : undefined);
    const [low, high] = test.ci.map((end) => sign * end + 0).sort((a, b) => a - b);
    const meanDiff = sign * test.mean + 0;
    const ci: Finding["ci"] = [Math.max(-most, low), Math.min(most, high)];
    const pairs = pairsOf(rows, terms);
    const size = sum(pairs.map((pair) => pair.size)) / (rows.length || 1);
    const isOpen = p >= ALPHA && lead !== 0 && rows.length >= MIN_PAIRS_TO_FORECAST;
    return {
      pairs: rows.length,
      meanDiff,
      ci,
      gain: gainOf({ meanDiff, ci, size }, scale, objective),
      p,
      wins: count(1),
      ties: count(0),
      losses: count(-1),
      failed: failuresIn(rows.map(scorePairOf)),
      fewSeedsDominate: fewDominate(pairs),
      conclusion: p >= ALPHA || doubt !== undefined ? "undecided" : lead > 0 ? "better" : "worse",
      doubt,
      moreSeeds: isOpen ? Math.max(1, pairsNeeded(test, sets.length) - rows.length) : null,
    };
  });
}
