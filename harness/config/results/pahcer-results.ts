/** Reads pahcer's `result_*.json` and `best_scores.json`. */

import { statSync } from "node:fs";
import * as z from "zod";
import type { CaseResult, Verdict } from "../../model/case.ts";
import { exactMetrics } from "../../model/counted-cases.ts";
import type { Command } from "../../model/task.ts";
import { check } from "../../model/validate.ts";
import type { ForeignRun } from "./foreign-run.ts";
import { NOT_MEASURED, parseJson, seedSchema } from "./foreign-run.ts";

/** The config's steps, which tell whose failure an error message reports. Both are empty if that is not known. */
export interface KnownSteps {
  solver: Command[];
  tools: Command[];
}

const SCORER_NAME = /(^|[\\/])(vis|score|scorer|judge)(\.\w+)?$/i;

const scoreSchema = z.union(
  [z.number(), z.string().regex(/^-?\d+$/, "expected a number")],
  "expected a number",
);

const resultFile = z.object({
  start_time: z
    .string()
    .refine((text) => !Number.isNaN(Date.parse(text)), "expected a date and time"),
  comment: z.string().nullish(),
  tag_name: z.string().nullish(),
  cases: z
    .array(
      z.object({
        seed: seedSchema,
        score: scoreSchema.nullable(),
        execution_time: z.number().nullish(),
        error_message: z.string().nullish(),
      }),
    )
    .min(1, "is empty"),
});

/** `command` is as Rust prints one: `cd "tools" && "cargo" "run"`. */
function isToolStep(command: string, { solver, tools }: KnownSteps): boolean {
  const quoted = command.replace(/^cd ".*?" && /, "").matchAll(/"((?:[^"\\]|\\.)*)"/g);
  const words = [...quoted].map(([, word]) => word.replace(/\\(.)/g, "$1"));
  const matches = (step: Command): boolean =>
    step.length === words.length &&
    step.every((word, at) => word.includes("{") || word === words[at]);
  if (solver.some(matches)) return false;
  return tools.some(matches) || words.some((word) => SCORER_NAME.test(word));
}

function verdictOf(message: string, steps: KnownSteps): Verdict {
  const command = /^Failed to run \(.*?\)\. command: (.*)/s.exec(message)?.[1];
  if (command !== undefined) return isToolStep(command, steps) ? "JE" : "RE";
  // A step that could not start, or whose files could not be opened, says nothing about the solver.
  if (/^Failed to (run\.|open|write)/.test(message)) return "JE";
  if (message.startsWith("Failed to run")) return "RE";
  return message === "Score not found" && steps.tools.length > 0 ? "JE" : "WA";
}

/** Null if the file is something else. */
export function readPahcerResult(path: string, text: string, steps: KnownSteps): ForeignRun | null {
  if (!/^\s*\{/.test(text) || !/"(start_time|case_count|cases)"/.test(text)) return null;
  const { start_time, comment, tag_name, cases } = check(
    path,
    parseJson(path, text, "seed|score"),
    resultFile,
  );
  return {
    solver: tag_name || "pahcer",
    note: comment || null,
    createdAt: new Date(start_time).toISOString(),
    text,
    cases: cases.map(({ seed, score, execution_time: seconds, error_message: message }) => {
      const failed = !Number(score) || Boolean(message);
      // pahcer writes a time of 0 for a case in which a step failed.
      const isTimed = seconds != null && (seconds > 0 || !failed);
      return {
        seed,
        verdict: failed ? verdictOf(message ?? "", steps) : "OK",
        score: failed ? null : Number(score),
        ...NOT_MEASURED,
        timeMs: isTimed ? Math.round(seconds * 1e6) / 1000 : null,
        metrics: failed ? {} : exactMetrics(score),
        message: failed ? message || "the score is 0, which means a wrong answer" : null,
      };
    }),
  };
}

/** The best scores that none of `runs` holds, as a run that is older than those. Null if there is none. */
export function readPahcerBests(
  path: string,
  text: string,
  runs: readonly ForeignRun[],
): ForeignRun | null {
  const written = check(path, parseJson(path, text, "\\d+"), z.record(z.string(), scoreSchema));
  const held = new Set(
    runs.flatMap(({ cases }) =>
      cases.map(({ seed, score, metrics }) => `${seed} ${metrics.exactScore ?? score}`),
    ),
  );
  const bests = Object.entries(written)
    .map(([key, score]): [string, number | string] => [
      check(`${path}: ${key}`, key, seedSchema),
      exactMetrics(score).exactScore ?? Number(score),
    ])
    .filter(([seed, score]) => Number(score) > 0 && !held.has(`${seed} ${score}`));
  if (bests.length === 0) return null;
  const times = runs.map(({ createdAt }) => Date.parse(createdAt) - 1);
  return {
    solver: "pahcer-bests",
    note: "the scores of best_scores.json that no result file holds",
    createdAt: new Date(Math.min(statSync(path).mtimeMs, ...times)).toISOString(),
    text: JSON.stringify(Object.fromEntries(bests)),
    bestsOnly: true,
    cases: bests.map(
      ([seed, score]): CaseResult => ({
        seed,
        verdict: "OK",
        score: Number(score),
        ...NOT_MEASURED,
        metrics: exactMetrics(score),
        message: null,
      }),
    ),
  };
}
