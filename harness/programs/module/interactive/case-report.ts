/**
 * The file in which an interactive module's process tells seedbed about its case. The process may be
 * killed at any time, so the file is kept up to date: one character, then one line of JSON.
 */

import { openSync, readFileSync, writeSync } from "node:fs";
import type { JobReply, Reported } from "../../../system/threads/protocol.ts";

const [WAITING, WORKING] = ["w", "-"];

export interface CaseReport extends Reported, Pick<JobReply, "readings" | "replayEnd"> {
  /** What was thrown and not caught. */
  thrown?: { message: string; stack: string };
}

export class CaseReportWriter {
  private readonly file: number;

  constructor(path: string) {
    this.file = openSync(path, "w");
    this.write({ metrics: {} });
  }

  /** The end of a longer, earlier report may stay in the file, after the line break. */
  write(report: CaseReport): void {
    writeSync(this.file, `${WORKING}${JSON.stringify(report)}\n`, 0);
  }

  /** Notes whether the solver is waiting for a line. */
  setWaiting(isWaiting: boolean): void {
    writeSync(this.file, isWaiting ? WAITING : WORKING, 0);
  }
}

/** The report is empty if the solver did not start, or was killed in the middle of a write. */
export function readCaseReport(path: string): CaseReport & { isWaiting: boolean } {
  try {
    const [line] = readFileSync(path, "utf8").split("\n", 1);
    return { ...(JSON.parse(line.slice(1)) as CaseReport), isWaiting: line[0] === WAITING };
  } catch {
    return { metrics: {}, isWaiting: false };
  }
}
