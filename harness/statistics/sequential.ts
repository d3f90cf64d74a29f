import type { StoppingRule } from "../model/run.ts";
import { Bet } from "./bet.ts";
import type { Difference } from "./differences.ts";
import { DEFAULT_FAILURE_RATE, isRuledOut, possibleRateAtAnyStop } from "./failure-rate.ts";
import type { PairedTest } from "./paired-test.ts";
import { ALPHA, pairedTest } from "./paired-test.ts";
import { mean } from "./scores.ts";

/** Agreement on a handful of seeds says little about the rest. */
const MIN_SEEDS_FOR_EQUAL = 20;
const BISECTIONS = 40;

export type Decision = "better" | "worse" | "equal";

export function stoppingRule(given: Partial<StoppingRule>): StoppingRule {
  const { tolerance = 0, failureRate = DEFAULT_FAILURE_RATE, reserve = 0.04 } = given;
  return { tolerance, failureRate, reserve };
}

/** A test that stays valid however often it is looked at. The seeds must come in a fixed order. */
export class SequentialTest {
  readonly differences: Difference[] = [];
  decision: Decision | null = null;
  private readonly tolerance: number;
  private readonly failureRate: number;
  private readonly reserve: number;
  private readonly up: Bet;
  private readonly down: Bet;
  private readonly close: Bet[];
  private readonly failures = { run: 0, baseline: 0 };

  constructor(rule: Partial<StoppingRule> = {}) {
    const { tolerance, failureRate, reserve } = stoppingRule(rule);
    this.tolerance = tolerance;
    this.failureRate = failureRate;
    this.reserve = reserve;
    this.up = new Bet(0, 1, reserve);
    this.down = new Bet(0, -1, reserve);
    this.close =
      tolerance > 0 ? [new Bet(-tolerance, 1, reserve), new Bet(tolerance, -1, reserve)] : [];
  }

  add(difference: Difference): void {
    this.differences.push(difference);
    if (difference.failed !== null) this.failures[difference.failed]++;
    for (const bet of [this.up, this.down, ...this.close]) bet.add(difference);
    if (this.down.won && this.uncutGainIs(-1)) this.decision = "worse";
    else if (this.up.won && this.gainOutlastsFailures() && this.uncutGainIs(1))
      this.decision = "better";
    else if (this.areEqual()) this.decision = "equal";
  }

  get p(): number {
    return Math.min(1, 2 / Math.max(this.up.peak, this.down.peak));
  }

  meanOf(figure: "gain" | "size" | "failureCost"): number {
    return this.differences.length === 0 ? 0 : mean(this.differences.map((each) => each[figure]));
  }

  /** How often one of the two may still fail on a seed where the other does not. */
  possibleFailureRate(who: "run" | "baseline"): number {
    return possibleRateAtAnyStop(this.failures[who], this.differences.length);
  }

  /** The mean gains that no bet has ruled out: a confidence sequence. */
  interval(): [number, number] {
    const size = this.meanOf("size") || 1;
    const centre = this.meanOf("gain") / size;
    const edge = (side: 1 | -1): number => {
      let [outside, inside] = [-side * Math.max(1, Math.ceil(Math.abs(centre))), centre];
      for (let round = 0; round < BISECTIONS; round++) {
        const level = (outside + inside) / 2;
        if (new Bet(level, side, this.reserve, this.differences).won) outside = level;
        else inside = level;
      }
      // What is left of the bisection is not a figure.
      return Math.abs(outside) < 1e-9 ? 0 : outside * size;
    };
    return [edge(1), edge(-1)];
  }

  private uncutTest(): PairedTest {
    return pairedTest(this.differences.map(({ gain }) => gain));
  }

  /** Cutting hides how large a rare loss is, so the uncut gains must agree with the bet. */
  private uncutGainIs(sign: number): boolean {
    const { mean: average, p } = this.uncutTest();
    return p < ALPHA && Math.sign(average) === sign;
  }

  private isRareEnough(who: "run" | "baseline"): boolean {
    return isRuledOut(this.failureRate, this.failures[who], this.differences.length);
  }

  /** Whether the gain on the other seeds would pay for the most failures that are still possible. */
  private gainOutlastsFailures(): boolean {
    if (this.isRareEnough("run")) return true;
    const rate = this.possibleFailureRate("run");
    const needed = (rate * this.meanOf("failureCost")) / (1 - rate);
    const others = this.differences.filter(({ failed }) => failed !== "run");
    return (
      mean(others.map(({ gain }) => gain)) > needed &&
      new Bet(needed / (this.meanOf("size") || 1), 1, this.reserve, others).won
    );
  }

  private areEqual(): boolean {
    const { close, differences } = this;
    if (close.length === 0 || differences.length < MIN_SEEDS_FOR_EQUAL) return false;
    if (!close.every(({ won }) => won)) return false;
    const room =
      this.tolerance * this.meanOf("size") - Math.max(...this.uncutTest().ci.map(Math.abs));
    const isHarmless = (who: "run" | "baseline"): boolean =>
      this.isRareEnough(who) || this.possibleFailureRate(who) * this.meanOf("failureCost") <= room;
    return room >= 0 && isHarmless("run") && isHarmless("baseline");
  }
}
