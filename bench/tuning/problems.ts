/** Simulated solvers with parameters, whose true quality is known. */

import type { Params, Random } from "../../contracts/index.ts";
import type { Dimension } from "../../harness/model/study.ts";
import { mean } from "../../harness/statistics/scores.ts";
import { decode } from "../../harness/tuning/space.ts";
import { createRandom } from "../../solvers/search/index.ts";
import { normal } from "../simulation.ts";
import { between, type Family, type Loss } from "./families.ts";

/** What a tuner is given. Higher scores are better, and null is a failure. */
export interface Tunable {
  space: Dimension[];
  defaults: Params;
  score(params: Params, seed: number): Promise<number | null>;
  /** A typical score of the seed. The rivals' scores are divided by it; seedbed has to work that out. */
  sizeOf(seed: number): Promise<number>;
}

const SEEDS = 1000;
const NOISE = 0.01;
/** How far each seed's own best setting is from the common one, along each axis. */
const SHIFT = 0.03;
const TRUTH_SEEDS = 30;

/** One problem of a family. Each seed has its own size, and a slightly shifted best setting. */
export class SimulatedSolver implements Tunable {
  readonly space: Dimension[];
  readonly defaults: Params;
  /** The mean size of all seeds that could be drawn. */
  readonly meanSize = 1000 * Math.exp(1 / 8);
  private readonly family: Family;
  private readonly loss: Loss;
  private readonly peak: number[];
  private readonly seeds: { size: number; shift: number[] }[];
  private readonly random: Random;

  constructor(family: Family, number: number) {
    const random = createRandom(`${family.name} ${family.parameters} ${number}`);
    const { parameters, whole = [], choices = [] } = family;
    this.family = family;
    this.random = random;
    this.space = Array.from({ length: parameters }, (_, axis): Dimension => {
      const name = `p${axis}`;
      if (choices[axis])
        return { name, choices: Array.from({ length: choices[axis] }, (_, at) => `c${at}`) };
      return { name, low: 0, high: whole[axis] ?? 1, log: false, whole: axis in whole };
    });
    this.peak = this.space.map(() => between(random, 0.15, 0.85));
    this.loss = family.lossOf(this.peak, random);
    const hasEdge = /cliff|failing/.test(family.name);
    this.seeds = Array.from({ length: SEEDS + TRUTH_SEEDS }, () => ({
      size: 1000 * Math.exp(normal(random) / 2),
      shift: this.space.map((dimension, axis) =>
        "choices" in dimension || (hasEdge && !family.shiftsEdge && axis < 2)
          ? 0
          : SHIFT * normal(random),
      ),
    }));
    this.defaults = decode(
      this.space,
      this.space.map((_, axis) => random.next() * (hasEdge && axis < 2 ? this.peak[axis] : 1)),
    );
  }

  async score(params: Params, seed: number): Promise<number | null> {
    const loss = this.lossOn(this.pointOf(params), this.seeds[seed].shift);
    const noise = NOISE * (this.family.noise ?? normal)(this.random);
    return loss === null ? null : this.seeds[seed].size * Math.max(0.01, 1 - loss + noise);
  }

  async sizeOf(seed: number): Promise<number> {
    return this.seeds[seed].size;
  }

  private pointOf(params: Params): number[] {
    return this.space.map((dimension) => {
      const value = params[dimension.name];
      return "choices" in dimension
        ? dimension.choices.indexOf(value) / (dimension.choices.length - 1)
        : Number(value) / dimension.high;
    });
  }

  private lossOn(point: number[], shift: number[], sign = 1): number | null {
    return this.loss(point.map((own, axis) => own + sign * shift[axis]));
  }

  /** A setting's loss on seeds that no tuner sees. Each shift is taken both ways, so that a few seeds stand for all. */
  trueLoss(params: Params): number {
    const point = this.pointOf(params);
    return mean(
      this.seeds
        .slice(SEEDS)
        .flatMap(({ shift }) => [1, -1].map((sign) => this.lossOn(point, shift, sign) ?? 1)),
    );
  }

  /** A hill climb without noise, from the peak. */
  lowestLoss(): number {
    const random = createRandom("truth");
    let point = this.peak.map((own) => own - 1e-3);
    let lowest = this.trueLoss(decode(this.space, point));
    const steps = 250 * this.space.length;
    for (let step = 0; step < steps; step++) {
      const reach = 0.3 * 0.005 ** random.next();
      const next = point.map((own, axis) => {
        if (random.next() > 2 / point.length) return own;
        return "choices" in this.space[axis]
          ? random.next()
          : Math.max(0, Math.min(1, own + reach * normal(random)));
      });
      const loss = this.trueLoss(decode(this.space, next));
      if (loss <= lowest) [point, lowest] = [next, loss];
    }
    return lowest;
  }
}
