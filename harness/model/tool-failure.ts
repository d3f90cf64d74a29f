/** A scorer or tester that fails on one answer, but can judge another, has met a wrong answer. */

import type { CaseResult } from "./case.ts";
import type { Run } from "./run.ts";

type Judged = Pick<CaseResult, "verdict" | "toolFailed">;

/** Whether the case shows that its judge works. */
export function provesJudge({ verdict, toolFailed }: Judged): boolean {
  return (verdict === "OK" || verdict === "WA") && !toolFailed;
}

/** Whether the case is JE only because its judge is not known to work. */
export function awaitsProof({ verdict, toolFailed }: Judged): boolean {
  return verdict === "JE" && toolFailed === true;
}

/** The case, once its judge is known to work. */
export function blameAnswer<Case extends Judged>(result: Case): Case {
  return awaitsProof(result) ? { ...result, verdict: "WA" } : result;
}

/** The run with its final verdicts. `worksElsewhere` is asked only if the run's own cases cannot tell. */
export function withFinalVerdicts(run: Run, worksElsewhere: () => boolean): Run {
  const { cases } = run;
  const isProven = cases.some(awaitsProof) && (cases.some(provesJudge) || worksElsewhere());
  return isProven ? { ...run, cases: cases.map(blameAnswer) } : run;
}
