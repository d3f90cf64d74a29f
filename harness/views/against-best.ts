import { join as quote } from "shlex";
import type { RunHeader } from "../model/run.ts";
import type { RunReview } from "../statistics/review.ts";
import type { WeakGroup } from "../statistics/weakness.ts";
import { formatPercent } from "./format.ts";

export function describeWeakGroup({ group, relative, elsewhere }: WeakGroup): string {
  return `Weakest on ${group}: ${formatPercent(relative)} of the best, and ${formatPercent(elsewhere)} elsewhere.`;
}

/** The group and the seed that stand out as weak, if there are such. */
export function weakestLines({ id }: RunHeader, review: RunReview): string[] {
  const { outlyingSeed: seed, weakestGroup: group } = review;
  const lines = [
    group &&
      `${describeWeakGroup(group)} See: ${quote(["seedbed", "show", id, "--by", group.metric])}`,
    seed &&
      `Weakest on seed ${seed.seed}: ${formatPercent(seed.relative)} of run ${seed.bestRun}. See: seedbed show ${id} --worst 5`,
  ];
  return lines.filter((line) => line !== undefined);
}
