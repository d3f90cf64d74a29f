import type { CaseRecord } from "../../model/case.ts";

/** Format 1 recorded no judge with a case, and did not mark the JEs from before there was an answer. Their messages tell. */
export function migrateCase(record: CaseRecord): void {
  const { verdict, judge, message } = record;
  if (
    verdict === "JE" &&
    judge === undefined &&
    /^the (step|tester (?!printed))/.test(message ?? "")
  )
    record.beforeJudging = true;
}
