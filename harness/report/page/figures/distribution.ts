import type { CaseRecord } from "../../../model/case.ts";
import { judged } from "../../../model/counted-cases.ts";
import type { Run } from "../../../model/run.ts";
import { orderCases } from "../../../statistics/scores.ts";

const MOST_POINTS = 200;

/** Cases from the worst to the best, each with its place from 0 to 1. Failures are the worst. */
export function distributionOf(run: Run): { share: number; record: CaseRecord }[] {
  const cases = judged(run).sort((a, b) => orderCases(run.header.problem.objective, a, b));
  const count = Math.min(MOST_POINTS, cases.length);
  return Array.from({ length: count }, (_, at) => {
    const share = count === 1 ? 1 : at / (count - 1);
    return { share, record: cases[Math.round(share * (cases.length - 1))] };
  });
}
