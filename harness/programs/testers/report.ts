/** What is stored of a tester's words. */

import type { TesterReport } from "../../model/case.ts";
import type { ProblemDefinition } from "../../model/task.ts";
import type { Payload } from "../../system/files/payload.ts";
import { lastLines } from "../../system/processes/ending.ts";
import type { PrintedScore } from "../attempt.ts";
import { isRefusal } from "../printed.ts";

export function testerReportOf(printed: PrintedScore | undefined, log: Payload): TesterReport {
  return { score: printed?.text ?? null, lines: printed?.lines ?? lastLines(log) };
}

/** The report, marked if its score means a wrong answer in this problem. */
export function withRefusal(
  report: TesterReport | undefined,
  problem: ProblemDefinition,
): TesterReport | undefined {
  if (report?.score == null || problem.kind !== "external") return report;
  return isRefusal({ text: report.score }, problem) ? { ...report, refused: true } : report;
}
