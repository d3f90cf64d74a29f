/** Looks for a hill on a level plain. The models see nothing there, and would take a narrow hill for noise. */

import type { Dimension } from "../model/study.ts";
import { groupBy } from "../statistics/scores.ts";
import { median, type Observation } from "./observations.ts";
import { encode, isInside, type Point } from "./space.ts";

/** In standard deviations: a clear difference within one round. */
export const STANDING_OUT = 3.5;
/** Half of the scouts stay near so many of the last round's best settings, within this share of each range. */
const [LEADS, REACH] = [4, 0.25];

const blocksOf = (all: readonly Observation[]): Observation[][] => [
  ...groupBy(all, ({ block }) => block).values(),
];

/** 1 if a setting fails or stands out from the noise as worse, -1 if some stand out only as better, and otherwise 0. */
function signOf(block: readonly Observation[]): number {
  const middle = median(block, ({ loss }) => loss ?? 0);
  const standsOut = (way: number): boolean =>
    block.some(({ loss, noise }) => way * ((loss ?? 0) - middle) > STANDING_OUT * Math.sqrt(noise));
  return standsOut(1) || block.some(({ failures }) => failures > 0) ? 1 : standsOut(-1) ? -1 : 0;
}

export const isLevel = (all: readonly Observation[]): boolean => !blocksOf(all).some(signOf);

/** The best settings of a class's last round, in order. The first is on a hill if nothing has yet stood out as worse. */
export function leadsIn(
  space: readonly Dimension[],
  own: readonly Observation[],
): { leads: Point[]; isHill: boolean } {
  const blocks = blocksOf(own);
  const signs = blocks.map(signOf);
  const ranked = (blocks.at(-1) ?? [])
    .toSorted((a, b) => (a.loss ?? 0) - (b.loss ?? 0))
    .map(({ trial }) => encode(space, trial.params));
  const isHill = signs.at(-1) === -1 && !signs.includes(1) && isInside(ranked[0]);
  return { leads: ranked.filter(isInside).slice(0, LEADS), isHill };
}

/** Moves a point of the whole space into a box around `centre`. */
export function near(centre: Point, point: Point, reaches?: readonly number[]): Point {
  return point.map((share, axis) => centre[axis] + (reaches?.[axis] ?? REACH) * (2 * share - 1));
}
