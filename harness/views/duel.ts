import type { Run } from "../model/run.ts";
import type { DuelResult } from "../statistics/duel.ts";
import { describeDiff, formatInterval, nameOf } from "./comparison.ts";
import { formatPercent, plural } from "./format.ts";
import { DOUBTS } from "./scale.ts";

/** The verdict of `--until-decided`, and then its figures. */
export function duelLines(runs: readonly Run[], duel: DuelResult): string[] {
  const [run, baseline] = [duel.run, duel.baseline].map((id) => nameOf(runs, id));
  const { decision, pairs, meanDiff, ci, wins, ties, losses } = duel;
  const after = `after ${plural(pairs, "seed")}`;
  let verdict = `${run} is ${decision} than ${baseline}, ${after}.`;
  if (decision === null) verdict = `${run} against ${baseline} is undecided ${after}.`;
  if (decision === "equal")
    verdict = `${run} and ${baseline} are equal within ${formatPercent(duel.tolerance, 2)}, ${after}.`;
  const { scale, possibleFailureRate } = duel;
  const { objective } = runs[0].header.problem;
  const figure = `${describeDiff(meanDiff, scale, objective)} (95%, valid at any stop: ${formatInterval(ci, scale)})`;
  const risk =
    decision === "worse"
      ? []
      : [
          `  It is still possible that ${run} fails on up to ${formatPercent(possibleFailureRate)} of the seeds that ${baseline} passes.`,
        ];
  const replaced =
    duel.wantedScale === undefined
      ? []
      : [`  The ${duel.wantedScale} scale has no value for a failed or negative score here.`];
  return [
    verdict,
    ...(duel.doubt === undefined ? [] : [`  ${DOUBTS[duel.doubt]}`]),
    `  ${figure}`,
    ...replaced,
    `  It won ${wins}, tied ${ties} and lost ${losses}.`,
    ...risk,
  ];
}
