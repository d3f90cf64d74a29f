import * as z from "zod";
import { MAX_JOBS } from "../model/defaults.ts";
import { CONTEST_SCALES } from "../model/scale.ts";
import { compilePattern } from "../model/score-pattern.ts";
import {
  parseBudget,
  parseCount,
  parseDuration,
  parseFileSize,
  parseShare,
  parseSize,
} from "../model/units.ts";
import { parsed, table, writtenParamValue } from "../model/validate.ts";

const value = writtenParamValue;
const texts = z.array(z.string());

const NO_SHELL = 'expected a list of arguments, such as ["python3", "main.py"]; no shell is used';
const command = z
  .array(z.union([z.string(), z.number()], NO_SHELL).transform(String), NO_SHELL)
  .refine((list) => list.length > 0 && list[0] !== "", "names no program")
  .refine((list) => !list.join().includes("\0"), "has a NUL character");
const build = z
  .union([command, z.array(command)], `${NO_SHELL}. For several steps, give a list of such lists`)
  .transform((steps) => (typeof steps[0] === "string" ? [steps] : steps) as string[][]);

export const objectiveSchema = z
  .string()
  .toLowerCase()
  .pipe(z.enum(["max", "min"], 'expected "max" or "min"'));

const seed = z.union([z.string(), z.number(), z.bigint()]);
const seeds = z
  .union([seed, z.array(seed)], 'expected seeds, such as "0-99"')
  .transform((value) => String(value));

/** What can be said about a problem apart from its tools. A pahcer config may have these too. */
export const contestFields = {
  scale: z
    .string()
    .toLowerCase()
    .pipe(z.enum(CONTEST_SCALES, 'expected "raw", "relative" or "rank"'))
    .optional(),
  stack_limit: parsed(parseSize).optional(),
  measure: command.optional(),
  input_metrics: texts.optional(),
  web_vis: z.string().min(1, "is empty").optional(),
};

const problem = table({
  name: z.string().min(1, "is empty").optional(),
  module: z.string().optional(),
  objective: objectiveSchema.optional(),
  time_limit: parsed(parseDuration).optional(),
  memory_limit: parsed(parseSize).optional(),
  build: build.optional(),
  sources: texts.optional(),
  inputs: z
    .string()
    .regex(/\{seed(:\d+)?\}/, "needs {seed} or {seed:04} in it")
    .optional(),
  generate: command.optional(),
  tester: command.optional(),
  score: command.optional(),
  vis: command.optional(),
  score_pattern: parsed((text) => compilePattern(text) && text).optional(),
  invalid_score: z
    .union(
      [z.number(), z.string().toLowerCase().pipe(z.literal("none"))],
      'expected a number, or "none" if every score is legal',
    )
    .optional(),
  ...contestFields,
});

const run = table({
  solvers: z.array(z.string()).optional(),
  seeds: seeds.optional(),
  time_limit: parsed(parseDuration).optional(),
  memory_limit: parsed(parseSize).optional(),
  stack_limit: parsed(parseSize).optional(),
  output_limit: parsed(parseSize).optional(),
  steps: parsed(parseCount).optional(),
  jobs: parsed((text) => parseCount(text, MAX_JOBS)).optional(),
  failure_rate: parsed(parseShare).optional(),
  where: z.string().optional(),
  note: z.string().optional(),
});

const MAX_PARAMS = 1000;

/** What can be said about a program apart from its commands. */
export const programFields = {
  sources: texts.optional(),
  files: texts.optional(),
  params: z
    .record(z.string(), value)
    .refine(
      (params) => Object.keys(params).length <= MAX_PARAMS,
      `has more than ${MAX_PARAMS} parameters`,
    )
    .optional(),
};

const solver = table({
  use: z.string().optional(),
  build: build.optional(),
  command: command.optional(),
  ...programFields,
})
  .refine(({ use, command }) => !(use && command), "give use or command, not both")
  .refine(
    ({ command, build, sources, files }) => command || !(build || sources || files),
    "build, sources and files need a command",
  );

export const sweepSchema = table({
  grid: z.record(z.string(), z.array(value).min(1, "is empty")).optional(),
  time_limits: z.array(parsed(parseDuration)).min(1, "is empty").optional(),
  margin: parsed(parseShare).optional(),
  by: z.string().optional(),
});

export const tuneSchema = table({
  space: z
    .record(
      z.string(),
      z.union([z.string(), z.array(value)], 'expected a range such as "10..5000:log", or a list'),
    )
    .optional(),
  budget: parsed(parseBudget).optional(),
});

export const bundleSchema = table({
  url: z.string().optional(),
  size_limit: parsed(parseFileSize).optional(),
});

export const configSchema = table({
  bundle: bundleSchema.optional(),
  problem: problem.optional(),
  run: run.optional(),
  solvers: z.record(z.string(), solver).optional(),
  sweep: sweepSchema.optional(),
  tune: tuneSchema.optional(),
});

export type ConfigFile = z.infer<typeof configSchema>;
export type ProblemEntry = z.infer<typeof problem>;
export type SolverEntry = z.infer<typeof solver>;
