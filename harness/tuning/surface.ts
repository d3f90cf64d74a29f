/** What is believed of every setting in one class of input: its loss, and whether it fails. */

import jStat from "jstat";
import { formatParams } from "../model/solver-spec.ts";
import type { Dimension } from "../model/study.ts";
import { groupBy, mean, sum } from "../statistics/scores.ts";
import { fitProcess, type GaussianProcess } from "./gaussian-process.ts";
import { dot } from "./linear-algebra.ts";
import { median, type Observation, quantile } from "./observations.ts";
import { fitRisk, type Risk } from "./risk.ts";
import { isDefaults, type Search } from "./search.ts";
import { decode, encode, isInside, type Point } from "./space.ts";
import { type Curve, fitValley } from "./valley.ts";

/** The time to fit grows with the cube of this. The first and the latest samples are kept. */
const MAX_SAMPLES = 360;
/** An earlier tuning's result does not say how many seeds it had. */
const EARLIER_SEEDS = 4;
const LEAST_UNIT = 1e-4;
/** How far settings spread over a whole range. */
const WIDE_UNIT = 0.3;
/** In units of the region. A setting further away than this says nothing about it. */
const FAR = 12;
/**
 * A case has fallen off a cliff if it loses so many usual losses, and so many deviations of the noise. A smooth model
 * would blur that, or overlook it if it is rare, so it is avoided like a case that fails.
 */
const [CLIFF, CLIFF_DEVIATIONS] = [7, 4];
const TOWARDS_BETTER = 0.6;
/** In usual losses, at a distance of one unit. Noise can make the rim of the region look best. */
const PULL_TO_CENTRE = 0.05;
/** The valley's share in choosing the finalists. With little noise it falls, since the process can then learn any shape. */
const VALLEY_SHARE = 0.75;
const SEARCH_FIT = { depth: 0.56, leastEffect: 1, steps: 3 };
const WHOLE_FIT = { depth: 0, leastEffect: 0.1, steps: 5 };

/** How far some shares spread along one axis. For whole numbers it is at least one step. */
function unitOf(dimension: Dimension, shares: readonly number[], centre: number): number {
  if ("choices" in dimension || shares.length < 3) return WIDE_UNIT;
  const spread = Math.sqrt(mean(shares.map((share) => (share - centre) ** 2)));
  const here = Number(decode([dimension], [centre])[dimension.name]);
  const [own, next] = [here, here + (here < dimension.high ? 1 : -1)].map(
    (value) => encode([dimension], { [dimension.name]: value })[0],
  );
  return Math.max(spread, dimension.whole ? Math.min(WIDE_UNIT, Math.abs(next - own)) : LEAST_UNIT);
}

/**
 * A point between `middle` and the better half of some samples, where the best count most. It uses only their order,
 * so it leads away from a wall and along a ridge, which a smooth model fits badly.
 */
function towardsBetterHalf(
  middle: Point,
  samples: readonly { point: Point; loss: number }[],
): number[] {
  const half = samples.toSorted((a, b) => a.loss - b.loss).slice(0, Math.ceil(samples.length / 2));
  const weights = half.map((_, at) => Math.log((half.length + 0.5) / (at + 1)));
  return middle.map((own, axis) => {
    const better =
      dot(
        weights,
        half.map(({ point }) => point[axis]),
      ) / sum(weights);
    return own + TOWARDS_BETTER * (better - own);
  });
}

/** From the region's centre, in its units, along the axis on which that is most. */
const distanceOf = (placed: Float64Array): number => Math.max(...placed.map(Math.abs));

export class Surface {
  readonly inputClass: number;
  readonly isChoice: boolean[];
  /** The region that the search has come to: where its latest settings are, and how far they spread. */
  readonly centre: number[];
  readonly units: number[];
  /** The loss of a usual setting there, and the variance of one case. */
  readonly usualLoss: number;
  readonly caseNoise: number;
  /** The mean loss there over the median. It is large beside a wall, which is steeper than the model makes it. */
  readonly skew: number;
  readonly risk: Risk;
  /** What a case loses if it fails or falls, and the log-odds of that which the search accepts. */
  readonly price: number;
  readonly mostLogOdds: number;
  readonly process: GaussianProcess;
  private readonly bySetting: Map<string, Observation[]>;
  private readonly fitValley: () => Curve;
  /** It takes longer to fit than the process, so only the last round asks for it. */
  private valley?: Curve;
  private readonly valleyShare: number;

  /** With `middle`, it fits the whole space around that point, and expects no shape. */
  constructor(search: Search, all: readonly Observation[], inputClass: number, middle?: Point) {
    const { space, defaults } = search;
    this.inputClass = inputClass;
    this.isChoice = space.map((dimension) => "choices" in dimension);
    const inClass = all.filter(({ trial }) => trial.inputClass === inputClass);
    this.bySetting = groupBy(inClass, ({ trial }) => formatParams(trial.params));
    const own = all.flatMap((each) => {
      const [point, { inputClass: from }] = [encode(space, each.trial.params), each.trial];
      const source = from === inputClass ? null : String(from);
      return isInside(point) && each.count > 0 ? { ...each, point, source } : [];
    });
    const earlier = (middle ? [] : search.earlier).flatMap(({ params, block, loss, noise }) => {
      const point = encode(space, { ...defaults, ...params });
      const origin = { block: -1 - block, count: EARLIER_SEEDS, source: "earlier" };
      return isInside(point) ? { ...origin, point, loss, noise } : [];
    });
    const scored = own.flatMap(({ loss, ...rest }) => (loss === null ? [] : { ...rest, loss }));
    const drawn = scored.filter(
      ({ source, trial }) => source === null && !trial.isFinal && !isDefaults(search, trial),
    );
    const count = Math.max(8, drawn.filter(({ block }) => block === drawn.at(-1)?.block).length);
    const recent = drawn.length > 2 ? drawn.slice(-count) : [...earlier.slice(-40), ...drawn];
    const latest = middle ? scored : recent;
    const error = Math.sqrt(median(latest, ({ noise }) => noise));
    this.caseNoise = median(latest, (each) => each.noise * each.count);
    const losses = latest.map(({ loss }) => loss).filter((loss) => Math.abs(loss) > 1e-12);
    this.usualLoss = Math.max(error, ...(middle ? losses : [quantile(losses, 0.33)])) || 1;
    const cliff = middle ? Number.POSITIVE_INFINITY : CLIFF * this.usualLoss;
    const sound = latest.filter(({ loss }) => loss < cliff);
    const skew = (mean(losses) + error) / (quantile(losses, 0.5) + error);
    this.skew = Math.max(1, Math.min(3, skew || 1));
    const shares = space.map((_, axis) =>
      middle ? [middle[axis]] : sound.map(({ point }) => point[axis]),
    );
    const middles = shares.map((each) => (each.length > 0 ? mean(each) : 0.5));
    this.units = space.map((dimension, axis) => unitOf(dimension, shares[axis], middles[axis]));
    this.centre = middle || latest.length === 0 ? middles : towardsBetterHalf(middles, latest);
    const fall = Math.max(cliff, CLIFF_DEVIATIONS * Math.sqrt(this.caseNoise));
    this.risk = fitRisk(
      own.flatMap(({ point, count: cases, failures, loss, caseLosses, source }) => {
        const [placed, cliffs] = [this.placed(point), (loss ?? 0) / cliff];
        // Far from the region, a large loss needs no cliff to explain it.
        if (source !== null || (cliffs >= 1 && cliffs < this.remotenessOf(placed))) return [];
        const fallen = caseLosses.filter((each) => each >= fall).length;
        return { point: placed, count: cases, failures: failures + fallen, hasFallen: fallen > 0 };
      }),
      this.isChoice,
    );
    const falls = own.flatMap(({ caseLosses }) => caseLosses.filter((loss) => loss >= fall));
    const hasFailures = own.some(({ failures }) => failures > 0);
    this.price = (!hasFailures && mean(falls.slice(-10))) || Math.max(1, 20 * this.usualLoss);
    const affordable = Math.log((0.7 * this.usualLoss) / this.price);
    this.mostLogOdds = this.risk.isGradual ? Math.max(-4.5, Math.min(-2, affordable)) : -2.5;
    const standing = [...earlier, ...scored].filter(
      ({ point, loss }) => loss < cliff || this.logOddsOf(point) < 0,
    );
    const samples = standing.flatMap(({ point, loss, noise, ...rest }) => {
      const scaled = { loss: loss / this.usualLoss, noise: noise / this.usualLoss ** 2 };
      const placed = this.placed(point);
      return distanceOf(placed) >= FAR ? [] : { ...rest, ...scaled, point: placed };
    });
    samples.splice(MAX_SAMPLES / 6, Math.max(0, samples.length - MAX_SAMPLES));
    this.process = fitProcess(samples, this.isChoice, middle ? WHOLE_FIT : SEARCH_FIT);
    this.valleyShare = VALLEY_SHARE / (1 + ((0.2 * this.usualLoss) / error) ** 2);
    const ofClass = standing.filter(({ source }) => source === null);
    this.fitValley = () => fitValley(space, ofClass, this.centre, error, this.usualLoss);
  }

  /** Only differences between two losses have a meaning. */
  lossOf(point: Point): number {
    return this.usualLoss * this.process.lossAt(this.placed(point));
  }

  /** The same, by both models. */
  finalLossOf(point: Point): number {
    return this.withValley(this.lossOf(point), point);
  }

  /** The standard deviation of the difference between the losses at two points. */
  doubtBetween(a: Point, b: Point): number {
    return this.usualLoss * this.process.doubtBetween(this.placed(a), this.placed(b));
  }

  /** The log-odds that a case fails because of its setting, or falls off a cliff. */
  logOddsOf(point: Point): number {
    return this.risk.logOddsAt(this.placed(point));
  }

  /** What the search minimises. Beyond the region, the model is only guessing. */
  costOf(point: Point, mostLogOdds: number, isFinal: boolean): number {
    const placed = this.placed(point);
    const loss = this.process.lossAt(placed.map((way) => Math.max(-3, Math.min(3, way))));
    const away =
      PULL_TO_CENTRE * this.remotenessOf(placed) + Math.max(0, distanceOf(placed) - 2) ** 2;
    const danger = Math.max(0, this.risk.logOddsAt(placed) - mostLogOdds);
    const own = this.usualLoss * (loss + away);
    return (isFinal ? this.withValley(own, point) : own) + this.usualLoss * danger;
  }

  /** Whether a trial's setting, over all its trials in this class, has more failures than chance gives any setting. */
  breaks({ trial }: Observation): boolean {
    const own = this.bySetting.get(formatParams(trial.params)) ?? [];
    const [count, failures] = [
      sum(own.map((each) => each.count)),
      sum(own.map((each) => each.failures)),
    ];
    if (failures === 0 || failures === count) return failures > 0;
    return jStat.ibeta(this.risk.baseRate, failures, count - failures + 1) < 0.002;
  }

  private withValley(loss: number, point: Point): number {
    if (this.valleyShare === 0) return loss;
    this.valley ??= this.fitValley();
    return loss + this.valleyShare * (this.valley(point) - loss);
  }

  /** The mean square of the distances from the region's centre, in its units. */
  private remotenessOf(placed: Float64Array): number {
    return mean(Array.from(placed, (way, axis) => (this.isChoice[axis] ? 0 : way ** 2)));
  }

  private placed(point: Point): Float64Array {
    const { isChoice, centre, units } = this;
    return new Float64Array(point).map((share, axis) =>
      isChoice[axis] ? share : (share - centre[axis]) / units[axis],
    );
  }
}
