/** How scales, and values on them, are put into words. */

import type { Objective } from "../../contracts/index.ts";
import type { Scale } from "../model/scale.ts";
import type { Doubt } from "../statistics/doubts.ts";
import type { TwoBests } from "../statistics/listing.ts";
import { direction } from "../statistics/scales.ts";
import { formatNumber, formatPercent } from "./format.ts";

export const SET_THE_SCALE =
  'The scales disagree. Write your contest\'s under [problem]: scale = "raw", "relative" or "rank".';

export const DOUBTS: Record<Doubt, string> = {
  scale: SET_THE_SCALE,
  failure: "The run that is ahead has failed cases. Fix those first.",
  unjudged:
    "The run that is ahead has cases that were not judged (JE). `seedbed resume RUN` runs them again.",
  scorer: "The runs had different scorers. `seedbed rescore RUN` judges the older one again.",
  tester: "The runs had different testers. Run the older solver again.",
};

export function describeTwoBests({ raw, relative }: TwoBests): string {
  return `The best run is undecided: ${raw} on the raw scale, ${relative} on the relative scale.\n  ${SET_THE_SCALE}`;
}

const betterWay = (sign: number): string => `${sign > 0 ? "higher" : "lower"} is better`;

export function describeProblem(name: string, objective: Objective): string {
  return `${name} (${betterWay(direction("raw", objective))})`;
}

export function describeScale(scale: Scale, objective: Objective): string {
  return `${scale} scale (${betterWay(direction(scale, objective))})`;
}

export function formatOnScale(value: number | null, scale: Scale): string {
  return scale === "relative" || scale === "rank" ? formatPercent(value) : formatNumber(value);
}
