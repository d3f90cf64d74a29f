/** What is believed of every setting in one class of input, or in all of them together. */

import type { Random } from "../../contracts/index.ts";
import { mean, sum } from "../statistics/scores.ts";
import type { Observation } from "./observations.ts";
import type { Search } from "./search.ts";
import { decode, encode, type Point } from "./space.ts";
import { Surface, type View } from "./surface.ts";

export class Beliefs {
  readonly search: Search;
  readonly all: readonly Observation[];
  /** Each class's surface, with its weight in the whole score. */
  readonly parts: readonly { surface: Surface; weight: number }[];

  constructor(
    search: Search,
    all: readonly Observation[],
    view: View = {},
    parts?: Beliefs["parts"],
  ) {
    const seeds = sum(search.classes.map(({ length }) => length));
    this.search = search;
    this.all = all;
    this.parts =
      parts ??
      search.classes.map(({ length }, at) => {
        const size =
          mean(all.flatMap((each) => (each.trial.inputClass === at ? each.size : []))) || 1;
        return { surface: new Surface(search, all, at, view), weight: (size * length) / seeds };
      });
  }

  inClasses(classes: readonly number[]): Beliefs {
    const parts = classes.map((at) => this.parts[at]);
    return new Beliefs(this.search, this.all, {}, parts);
  }

  /** A figure of the surfaces, on the search's scale. */
  total(figureOf: (surface: Surface) => number): number {
    return sum(this.parts.map(({ surface, weight }) => weight * figureOf(surface)));
  }

  /** How much more is lost at one point than at another, and the standard deviation of that. */
  gap(from: Point, to: Point): { loss: number; doubt: number } {
    return {
      loss: this.total((surface) => surface.lossOf(to) - surface.lossOf(from)),
      doubt: this.total((surface) => surface.doubtBetween(from, to)),
    };
  }

  /** In the class where a failure is likeliest. */
  logOddsOf(point: Point): number {
    return Math.max(...this.parts.map(({ surface }) => surface.logOddsOf(point)));
  }

  /** In the class where there is most. */
  evidenceFor(axis: number): number {
    return Math.max(...this.parts.map(({ surface }) => surface.process.evidenceFor(axis)));
  }

  riskDependsOn(axis: number): boolean {
    return this.parts.some(({ surface }) => surface.risk.dependsOn(axis));
  }

  /** Whether a trial has failures that put its setting out. */
  broke(each: Observation): boolean {
    return each.failures > 0 && this.parts[each.trial.inputClass].surface.breaks(each);
  }

  /** The best point whose log-odds of a failure are at most `mostLogOdds`, by a climb from the best of some starts. */
  best(starts: readonly Point[], mostLogOdds: number, random: Random): Point {
    const { space } = this.search;
    const { units } = this.parts[0].surface.region;
    const costOf = (point: Point): number =>
      this.total((surface) => surface.costOf(point, mostLogOdds));
    let [point, lowest] = starts
      .map((each): [Point, number] => [each, costOf(each)])
      .reduce((a, b) => (b[1] < a[1] ? b : a));
    const steps = 100 * space.length;
    for (let step = 0; step < steps; step++) {
      const next = [...point];
      const reach = 4 * 0.02 ** ((random.next() + step / steps) / 2);
      for (let change = random.int(2); change < 2; change++) {
        const axis = random.int(space.length);
        const moved = point[axis] + reach * units[axis] * (random.next() - random.next());
        next[axis] = "choices" in space[axis] ? random.next() : moved;
        [next[axis]] = encode([space[axis]], decode([space[axis]], [next[axis]]));
      }
      const cost = costOf(next);
      if (cost < lowest) [point, lowest] = [next, cost];
    }
    return point;
  }
}
