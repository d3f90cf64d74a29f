/** Reads psytester's `.res` files, and the one line of its config that says what their scores mean. */

import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod";
import type { Objective } from "../../../contracts/index.ts";
import type { CaseResult } from "../../model/case.ts";
import { exactMetrics } from "../../model/counted-cases.ts";
import type { InvalidScore } from "../../model/invalid-score.ts";
import { meansWrongAnswer } from "../../model/invalid-score.ts";
import type { Scale } from "../../model/scale.ts";
import { toNumber } from "../../model/units.ts";
import { check } from "../../model/validate.ts";
import { readIfThere } from "../../system/files/read-file.ts";
import type { ForeignRun } from "./foreign-run.ts";
import { NOT_MEASURED, parseJson, seedSchema } from "./foreign-run.ts";

const CONFIG = "tester.cfg";
/** Python writes these three, which JSON does not have. The first choice steps over a text. */
const TEXT_OR_NOT_FINITE = /"(?:[^"\\]|\\.)*"|NaN|-?Infinity/g;

const resultLine = z.looseObject({
  id: seedSchema,
  score: z.union([z.number(), z.string()], "expected a number").nullish(),
});

function caseOf(place: string, line: string, invalidScore: InvalidScore | undefined): CaseResult {
  const json = line.replace(TEXT_OR_NOT_FINITE, (found) =>
    found.startsWith('"') ? found : `"${found}"`,
  );
  const {
    id: seed,
    score = null,
    ...rest
  } = check(place, parseJson(place, json, "id|score"), resultLine);
  const figures = Object.entries(rest).filter(([, value]) => value !== null);
  const metrics = Object.fromEntries(
    figures.map(([name, value]) => [
      name,
      Number.isFinite(value) ? (value as number) : String(value),
    ]),
  );
  const value = typeof score === "string" ? toNumber(score) : score;
  // psytester takes 0 or less for a failure under either objective, as we do when minimising.
  if (value !== null && !meansWrongAnswer(value, { objective: "min", invalidScore }))
    return {
      seed,
      verdict: "OK",
      score: value,
      ...NOT_MEASURED,
      metrics: { ...metrics, ...exactMetrics(score) },
      message: null,
    };
  const message =
    score === null ? "it has no score" : `the score is ${score}, which means a wrong answer`;
  return { seed, verdict: "WA", score: null, ...NOT_MEASURED, metrics, message };
}

/** Null if the file is something else. As in psytester, a seed's last line counts. */
export function readPsytesterResult(
  path: string,
  text: string,
  invalidScore: InvalidScore | undefined,
): ForeignRun | null {
  if (!/^\s*\{/.test(text)) return null;
  const lines = text
    .split(/\r\n?|\n/)
    .flatMap((line, index) =>
      line.trim() === "" ? [] : caseOf(`${path}: line ${index + 1}`, line, invalidScore),
    );
  const cases = [...new Map(lines.map((result) => [result.seed, result])).values()];
  // psytester's Topcoder set-up saves the tester's RunTime, in whole milliseconds, under this name.
  const times = cases.map(({ metrics }) => metrics.time).filter((time) => time !== undefined);
  if (times.every(Number.isInteger))
    for (const result of cases) result.timeMs = (result.metrics.time as number | undefined) ?? null;
  return {
    solver: basename(path).replace(/\.res$/i, ""),
    note: null,
    createdAt: statSync(path).mtime.toISOString(),
    text,
    cases,
  };
}

/** The scoring of the psytester config that is beside a result file, or else in the present folder. */
export function psytesterScoring(
  resultPath: string,
): { objective?: Objective; scale: Scale } | undefined {
  const text = readIfThere(join(dirname(resultPath), CONFIG)) ?? readIfThere(CONFIG);
  const scoring = /^scoring\s*[=:]\s*(raw|min|max)\s*$/im.exec(String(text))?.[1].toLowerCase();
  if (scoring === undefined) return undefined;
  // A plain sum does not say which way is better.
  if (scoring === "raw") return { scale: "raw" };
  return { objective: scoring === "min" ? "min" : "max", scale: "relative" };
}
