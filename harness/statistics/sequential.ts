import type { Objective } from "../../contracts/index.ts";
import { ALPHA, pairedTest } from "./paired-test.ts";
import { mean, order, type Score } from "./scores.ts";

/** The wealth is shared evenly among gamblers who stake these parts of theirs. */
const STAKES = [0.9, 0.6, 0.35, 0.15, 0.05];
const GOAL = 2 / ALPHA;
/** Agreement on a handful of seeds says little of the rest. */
const MIN_SEEDS_FOR_EQUAL = 20;
const BISECTIONS = 40;

/** How much better `run` did, as a share of the larger score: from −1 to 1. A failure loses by 1. */
export function boundedDifference(objective: Objective, baseline: Score, run: Score): number {
  const sign = order(objective, run, baseline);
  if (baseline === null || run === null || sign === 0) return sign;
  return sign * Math.min(1, Math.abs(run - baseline) / Math.max(Math.abs(run), Math.abs(baseline)));
}

/**
 * Bets, seed after seed, that the mean difference lies on one side of a level. If it does not, the
 * wealth is a supermartingale, and by Ville's inequality reaches W at any time with a chance of at
 * most 1/W. Each difference is measured in the largest seen *before* it and cut to ±1, which lets
 * differences of a thousandth be settled as soon as large ones.
 */
class Bet {
  /** The highest wealth so far, and the present one. */
  peak = 1;
  wealth = 1;
  private readonly level: number;
  private readonly side: number;
  private readonly logs = STAKES.map(() => 0);
  private unit = 0;

  constructor(level: number, side: 1 | -1) {
    this.level = level;
    this.side = side;
  }

  add(difference: number): void {
    const gain = this.side * (difference - this.level);
    const outcome = this.unit === 0 ? 0 : Math.max(-1, Math.min(1, gain / this.unit));
    this.unit = Math.max(this.unit, Math.abs(gain));
    let total = 0;
    for (let at = 0; at < STAKES.length; at++) {
      this.logs[at] += Math.log1p(STAKES[at] * outcome);
      total += Math.exp(this.logs[at]);
    }
    this.wealth = total / STAKES.length;
    this.peak = Math.max(this.peak, this.wealth);
  }
}

export type Decision = "better" | "worse" | "equal";

/** A test that stays valid however often it is looked at. Differences must come in a fixed order. */
export class SequentialTest {
  readonly differences: number[] = [];
  decision: Decision | null = null;
  private readonly bets: Bet[];

  /** The two count as equal once the mean is known to be within ± `tolerance`. */
  constructor(tolerance = 0) {
    const close = tolerance > 0 ? [new Bet(-tolerance, 1), new Bet(tolerance, -1)] : [];
    this.bets = [new Bet(0, 1), new Bet(0, -1), ...close];
  }

  add(difference: number): void {
    const { differences } = this;
    differences.push(difference);
    for (const bet of this.bets) bet.add(difference);
    const [up, down, ...close] = this.bets.map(({ wealth }) => wealth >= GOAL);
    if (up || down) {
      // Cutting hides how large a rare loss is, so the uncut differences must agree.
      const { mean: average, p } = pairedTest(differences);
      if (p < ALPHA && average > 0 === up) this.decision = up ? "better" : "worse";
    }
    if (close.length > 0 && !close.includes(false) && differences.length >= MIN_SEEDS_FOR_EQUAL) {
      this.decision ??= "equal";
    }
  }

  get p(): number {
    return Math.min(1, 2 / Math.max(this.bets[0].peak, this.bets[1].peak));
  }

  /** The confidence sequence now: the levels that no bet has refuted. */
  interval(): [number, number] {
    const centre = this.differences.length === 0 ? 0 : mean(this.differences);
    const edge = (side: 1 | -1): number => {
      let [outside, inside] = [-side as number, centre];
      for (let round = 0; round < BISECTIONS; round++) {
        const level = (outside + inside) / 2;
        const bet = new Bet(level, side);
        for (const difference of this.differences) bet.add(difference);
        if (bet.wealth >= GOAL) outside = level;
        else inside = level;
      }
      return outside;
    };
    return [edge(1), edge(-1)];
  }
}
