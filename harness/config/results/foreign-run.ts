/** What the readers of other tools' result files share. */

import type * as z from "zod";
import type { CaseResult } from "../../model/case.ts";
import { causeOf, UsageError } from "../../model/errors.ts";
import { parseSeedList } from "../../model/seeds.ts";
import { parsed } from "../../model/validate.ts";

/** A run of another tool. */
export interface ForeignRun {
  solver: string;
  note: string | null;
  createdAt: string;
  cases: CaseResult[];
  /** The text that it was read from. It is stored, and keeps the run from being imported twice. */
  text: string;
  bestsOnly?: true;
}

export const NOT_MEASURED = { timeMs: null, cpuMs: null, memoryMb: null, inputHash: null } as const;

export const seedSchema: z.ZodType<string> = parsed((text) => {
  if (!/^\d+$/.test(text)) throw new UsageError(`expected a seed; found "${text}"`);
  return parseSeedList(text)[0];
});

/** Seeds and scores may need more bits than `JSON.parse` keeps, so whole numbers under the keys that match are read as text. */
export function parseJson(place: string, text: string, keys: string): unknown {
  try {
    JSON.parse(text);
    return JSON.parse(
      text.replace(new RegExp(`("(?:${keys})"\\s*:\\s*)(-?\\d+)(?=\\s*[,}])`, "g"), '$1"$2"'),
    );
  } catch (error) {
    throw new UsageError(`${place}: ${causeOf(error)}`);
  }
}
