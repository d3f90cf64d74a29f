import type { Difference } from "./differences.ts";
import { ALPHA } from "./paired-test.ts";

/** The wealth is shared evenly among gamblers who stake these parts of theirs. */
const STAKES = [0.9, 0.6, 0.35, 0.15, 0.05];
/**
 * A bet that the run is worse keeps a part of its wealth for one more gambler, who has this stake, and whose unit is the
 * cost of a failure from the start. The others lose most of theirs on small gains before the first failure.
 */
const RESERVE_STAKE = 0.8;
/** Two bets are made at once, one on each side, so each gets half of the 5%. */
const GOAL = 2 / ALPHA;

const cut = (outcome: number): number => Math.max(-1, Math.min(1, outcome));

/**
 * Bets, seed after seed, that the mean gain is on one side of a level. If it is not, the wealth is a
 * supermartingale, and by Ville's inequality the chance that it ever reaches W is at most 1/W.
 *
 * Each gain is divided by the largest one seen before it, and cut to ±1. So a gain of 0.1% is
 * settled as quickly as one of 10%. A failure that goes against the bet is never cut: the bet is
 * played again from the first seed, with that failure as the unit.
 */
export class Bet {
  /** The highest wealth so far. */
  peak = 1;
  private wealth = 1;
  private readonly level: number;
  private readonly side: number;
  private readonly gains: number[] = [];
  private logs = STAKES.map(() => 0);
  private unit = 0;
  private readonly reserve = { log: 0, unit: 0 };

  private readonly kept: number;

  /** `level` is a share of each seed's size. `side` is 1 to bet that the gain is above it. */
  constructor(
    level: number,
    side: 1 | -1,
    reserve: number,
    differences: readonly Difference[] = [],
  ) {
    this.level = level;
    this.side = side;
    this.kept = side < 0 ? reserve : 0;
    for (const difference of differences) this.add(difference);
  }

  get won(): boolean {
    return this.wealth >= GOAL;
  }

  add({ gain, size, failed, failureCost }: Difference): void {
    const own = this.side * (gain - this.level * size);
    const { reserve } = this;
    if (this.side < 0 && reserve.unit > 0)
      reserve.log += Math.log1p(RESERVE_STAKE * cut(own / reserve.unit));
    reserve.unit = Math.max(reserve.unit, failureCost, Math.abs(own));
    this.gains.push(own);
    if (failed === null || own >= -this.unit) {
      this.play(own);
      return;
    }
    this.logs = STAKES.map(() => 0);
    this.peak = 1;
    this.unit = -own;
    for (const each of this.gains) this.play(each);
  }

  private play(gain: number): void {
    const outcome = this.unit === 0 ? 0 : cut(gain / this.unit);
    this.unit = Math.max(this.unit, Math.abs(gain));
    let total = 0;
    for (let at = 0; at < STAKES.length; at++) {
      this.logs[at] += Math.log1p(STAKES[at] * outcome);
      total += Math.exp(this.logs[at]);
    }
    const { kept } = this;
    this.wealth =
      ((1 - kept) * total) / STAKES.length + (kept && kept * Math.exp(this.reserve.log));
    this.peak = Math.max(this.peak, this.wealth);
  }
}
