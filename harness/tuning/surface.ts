/** What is believed of every setting in one class of input: its loss, and whether it fails. */

import jStat from "jstat";
import { formatParams } from "../model/solver-spec.ts";
import { groupBy, mean, sum } from "../statistics/scores.ts";
import { fitProcess, type GaussianProcess } from "./gaussian-process.ts";
import type { Observation, Sample } from "./observations.ts";
import { type Region, regionOf } from "./region.ts";
import { fitRisk, type Risk } from "./risk.ts";
import { isDefaults, type Search } from "./search.ts";
import { encode, isInside, type Point } from "./space.ts";
import { fitValley } from "./valley.ts";

/** With neither, a surface is for the region that the search has come to. */
export interface View {
  /** It fits the whole space around this point, and expects no shape. */
  middle?: Point;
  /** It adds the second model, which takes longer to fit. */
  hasValley?: boolean;
}

/** The time to fit grows with the cube of this. The first and the latest samples are kept. */
const MAX_SAMPLES = 360;
/** An earlier tuning's result does not say how many seeds it had. */
const EARLIER_SEEDS = 4;
/** In units of the region. A setting further away than this says nothing about it. */
const FAR = 12;
/** A case that falls off a cliff is avoided like one that fails. It must also lose so many deviations of the noise. */
const CLIFF_DEVIATIONS = 4;
/** In usual losses, at a distance of one unit. Noise can make the rim of the region look best. */
const PULL_TO_CENTRE = 0.05;
/** With little noise it falls, since the process can then learn any shape. */
const VALLEY_SHARE = 0.75;
const SEARCH_FIT = { depth: 0.56, leastEffect: 1, steps: 3 };
const WHOLE_FIT = { depth: 0, leastEffect: 0.1, steps: 5 };

/** From the region's centre, in its units, along the axis on which that is most. */
const distanceOf = (placed: Float64Array): number => Math.max(...placed.map(Math.abs));

function earlierSamples({ space, defaults, earlier }: Search): Sample[] {
  return earlier.flatMap(({ params, block, loss, noise }) => {
    const point = encode(space, { ...defaults, ...params });
    const origin = { block: -1 - block, count: EARLIER_SEEDS, source: "earlier" };
    return isInside(point) ? { ...origin, point, loss, noise } : [];
  });
}

export class Surface {
  readonly inputClass: number;
  readonly isChoice: boolean[];
  readonly region: Region;
  readonly risk: Risk;
  /** What a case loses if it fails or falls. */
  readonly price: number;
  readonly process: GaussianProcess;
  private readonly bySetting: Map<string, Observation[]>;
  private readonly withValley: (loss: number, point: Point) => number;

  constructor(search: Search, all: readonly Observation[], inputClass: number, view: View) {
    const { space } = search;
    this.inputClass = inputClass;
    this.isChoice = space.map((dimension) => "choices" in dimension);
    const located = all.flatMap((each) => {
      const [point, { inputClass: from }] = [encode(space, each.trial.params), each.trial];
      return { ...each, point, source: from === inputClass ? null : String(from) };
    });
    const inClass = located.filter(({ source }) => source === null);
    this.bySetting = groupBy(inClass, ({ trial }) => formatParams(trial.params));
    const earlier = view.middle ? [] : earlierSamples(search);
    const scored = located.flatMap(({ loss, ...rest }) =>
      loss === null || !isInside(rest.point) ? [] : { ...rest, loss },
    );
    const drawn = scored.filter(
      ({ source, trial }) => source === null && !trial.isFinal && !isDefaults(search, trial),
    );
    const count = Math.max(8, drawn.filter(({ block }) => block === drawn.at(-1)?.block).length);
    const latest = drawn.length > 2 ? drawn.slice(-count) : [...earlier.slice(-40), ...drawn];
    this.region = regionOf(space, view.middle ? scored : latest, view.middle);
    const { usualLoss, error } = this.region;
    [this.risk, this.price] = this.riskIn(inClass);
    const standing = [...earlier, ...scored].filter(({ point, loss }) => this.stands(point, loss));
    const samples = standing.flatMap(({ point, loss, noise, ...rest }) => {
      const scaled = { loss: loss / usualLoss, noise: noise / usualLoss ** 2 };
      const placed = this.placed(point);
      return distanceOf(placed) >= FAR ? [] : { ...rest, ...scaled, point: placed };
    });
    samples.splice(MAX_SAMPLES / 6, samples.length - MAX_SAMPLES);
    this.process = fitProcess(samples, this.isChoice, view.middle ? WHOLE_FIT : SEARCH_FIT);
    const share = view.hasValley ? VALLEY_SHARE / (1 + ((0.2 * usualLoss) / error) ** 2) : 0;
    const own = standing.filter(({ source }) => source === null);
    const valley = share > 0 ? fitValley(space, own, this.region) : () => 0;
    this.withValley = (loss, point) => loss + share * (valley(point) - loss);
  }

  /** Only differences between two losses have a meaning. */
  lossOf(point: Point): number {
    return this.withValley(this.region.usualLoss * this.process.lossAt(this.placed(point)), point);
  }

  /** The standard deviation of the difference between the losses at two points. */
  doubtBetween(a: Point, b: Point): number {
    return this.region.usualLoss * this.process.doubtBetween(this.placed(a), this.placed(b));
  }

  /** The log-odds that a case fails because of its setting, or falls off a cliff. */
  logOddsOf(point: Point): number {
    return this.risk.logOddsAt(this.placed(point));
  }

  /** False for a result that fell off a cliff where that is expected. */
  stands(point: Point, loss: number): boolean {
    return loss < this.region.cliff || this.logOddsOf(point) < 0;
  }

  /** What the search minimises. Beyond the region, the process is only guessing. */
  costOf(point: Point, mostLogOdds: number): number {
    const [placed, { usualLoss }] = [this.placed(point), this.region];
    const loss = this.process.lossAt(placed.map((way) => Math.max(-3, Math.min(3, way))));
    const away =
      PULL_TO_CENTRE * this.remotenessOf(placed) + Math.max(0, distanceOf(placed) - 2) ** 2;
    const danger = Math.max(0, this.risk.logOddsAt(placed) - mostLogOdds);
    return this.withValley(usualLoss * (loss + away), point) + usualLoss * danger;
  }

  /** Whether a trial's setting, over all its trials in this class, has more failures than chance gives any setting. */
  breaks({ trial }: Observation): boolean {
    const own = this.bySetting.get(formatParams(trial.params)) ?? [];
    const count = sum(own.map((each) => each.count));
    const failures = sum(own.map((each) => each.failures));
    if (failures === 0 || failures === count) return failures > 0;
    return jStat.ibeta(this.risk.baseRate, failures, count - failures + 1) < 0.002;
  }

  private riskIn(all: readonly (Observation & { point: Point })[]): [Risk, number] {
    const { cliff, caseNoise, usualLoss } = this.region;
    const fall = Math.max(cliff, CLIFF_DEVIATIONS * Math.sqrt(caseNoise));
    const own = all.filter(({ point, count }) => isInside(point) && count > 0);
    const falls = own.map(({ caseLosses }) => caseLosses.filter((loss) => loss >= fall));
    const outcomes = own.flatMap(({ point, count, failures, loss }, at) => {
      const [placed, cliffs] = [this.placed(point), (loss ?? 0) / cliff];
      // Far from the region, a large loss needs no cliff to explain it.
      if (cliffs >= 1 && cliffs < this.remotenessOf(placed)) return [];
      return { point: placed, count, failures: failures + falls[at].length };
    });
    const ofFall = own.every(({ failures }) => failures === 0) && mean(falls.flat().slice(-10));
    return [fitRisk(outcomes, this.isChoice), ofFall || Math.max(1, 20 * usualLoss)];
  }

  /** The mean square of the distances from the region's centre, in its units. */
  private remotenessOf(placed: Float64Array): number {
    return mean(Array.from(placed, (way, axis) => (this.isChoice[axis] ? 0 : way ** 2)));
  }

  private placed(point: Point): Float64Array {
    const { centre, units } = this.region;
    return new Float64Array(point).map((share, axis) =>
      this.isChoice[axis] ? share : (share - centre[axis]) / units[axis],
    );
  }
}
