/** A checker or interactor that is built on testlib gives its verdict by its exit code, and names it on stderr. */

import type { Payload } from "../system/files/payload.ts";
import { lastLines } from "../system/processes/ending.ts";
import type { PrintedScore } from "./attempt.ts";

const POINTS_CODE = 7;
/** A crash in Python or Java exits with 1 too, so the words must be there as well. */
const REFUSAL_CODES = [1, 2, 4, 8];
const REFUSAL = /^(wrong answer|wrong output format|unexpected eof)\b/im;
const POINTS = /^points ([-+]?\d+(?:\.\d+)?)(?!\S)/m;

/** Whether a tool that ended with this code has accepted the answer, if it gave a score. */
export function givesPoints(code: number | null): boolean {
  return code === POINTS_CODE;
}

export function testlibPoints(code: number | null, stderr: Payload): PrintedScore | undefined {
  if (!givesPoints(code)) return undefined;
  const lines = lastLines(stderr);
  const text = POINTS.exec(lines)?.[1];
  return text === undefined ? undefined : { text, lines };
}

export function isTestlibRefusal(code: number | null, lines: string): boolean {
  return code !== null && REFUSAL_CODES.includes(code) && REFUSAL.test(lines);
}
