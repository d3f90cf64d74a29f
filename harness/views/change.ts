import type { Objective } from "../../contracts/index.ts";
import type { Scale } from "../model/scale.ts";
import type { Change } from "../statistics/change.ts";
import { direction } from "../statistics/scales.ts";
import { formatNumber, formatPercent, plural } from "./format.ts";
import { DOUBTS, formatOnScale } from "./scale.ts";

/** Such as "2.5% better". On the relative and rank scales, the difference is in points. */
function describeGain(before: number, after: number, scale: Scale, objective: Objective): string {
  const gain = direction(scale, objective) * (after - before);
  if (gain === 0) return "no change";
  const way = gain > 0 ? "better" : "worse";
  if (scale === "relative" || scale === "rank")
    return `${formatNumber(Number((100 * Math.abs(gain)).toPrecision(3)))} points ${way}`;
  const share = Math.abs(scale === "log" ? Math.expm1(after - before) : gain / before);
  return Number.isFinite(share) ? `${formatPercent(share, share < 0.001 ? 3 : 1)} ${way}` : way;
}

const FIGURE_NAMES = {
  raw: "mean",
  relative: "relative",
  rank: "rank score",
  log: "mean logarithm",
};

export function describeEdits({ edits }: Pick<Change, "edits">): string {
  return edits.join("; ") || "same solver and settings";
}

/** What a change gained, and on how many seeds. Null if the two runs have no judged case in common. */
export function describeOutcome(change: Change, objective: Objective): [string, string] | null {
  const { shared, better, worse, scale, before, after, doubt } = change;
  if (before === null || after === null) return null;
  const figures = `${formatOnScale(before, scale)} → ${formatOnScale(after, scale)}`;
  return [
    doubt === undefined
      ? `${FIGURE_NAMES[scale]} ${figures} (${describeGain(before, after, scale, objective)})`
      : `undecided. ${DOUBTS[doubt]}`,
    `${better} better, ${worse} worse, ${shared - better - worse} the same, of ${plural(shared, "shared seed")}`,
  ];
}
