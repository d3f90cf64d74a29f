import { z } from "zod";
import { MAX_JOBS } from "./defaults.ts";
import { compilePattern } from "./score-pattern.ts";
import { parsed, table } from "./toml.ts";
import { parseBudget, parseCount, parseDuration, parseShare, parseSize } from "./units.ts";

const value = z.union(
  [z.number(), z.boolean(), z.string()],
  "expected a number, true, false or text",
);
const texts = z.array(z.string());

const NO_SHELL = 'expected a list of arguments, such as ["python3", "main.py"]; no shell is used';
const command = z
  .array(z.union([z.string(), z.number()], NO_SHELL).transform(String), NO_SHELL)
  .refine((list) => list.length > 0 && list[0] !== "", "names no program")
  .refine((list) => !list.join().includes("\0"), "has a NUL character");
const build = z
  .union([command, z.array(command)], `${NO_SHELL}. For several steps, give a list of such lists`)
  .transform((steps) => (typeof steps[0] === "string" ? [steps] : steps) as string[][]);

export const objective = z
  .string()
  .toLowerCase()
  .pipe(z.enum(["max", "min"], 'expected "max" or "min"'));

const seed = z.union([z.string(), z.number(), z.bigint()]);
const seeds = z
  .union([seed, z.array(seed)], 'expected seeds, such as "0-99"')
  .transform((value) => String(value));

const problem = table({
  name: z.string().min(1, "is empty").optional(),
  module: z.string().optional(),
  objective: objective.optional(),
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
  invalid_score: z.number().optional(),
  input_metrics: texts.optional(),
}).refine(({ inputs, generate }) => !(inputs && generate), "give inputs or generate, not both");

const run = table({
  solvers: z.array(z.string()).optional(),
  seeds: seeds.optional(),
  time_limit: parsed(parseDuration).optional(),
  memory_limit: parsed(parseSize).optional(),
  output_limit: parsed(parseSize).optional(),
  steps: parsed(parseCount).optional(),
  jobs: parsed((text) => parseCount(text, MAX_JOBS)).optional(),
  where: z.string().optional(),
  note: z.string().optional(),
});

const solver = table({
  use: z.string().optional(),
  build: build.optional(),
  command: command.optional(),
  sources: texts.optional(),
  files: texts.optional(),
  params: z.record(z.string(), value).optional(),
})
  .refine(({ use, command }) => !(use && command), "give use or command, not both")
  .refine(
    ({ command, build, sources, files }) => command || !(build || sources || files),
    "build, sources and files need a command",
  );

const sweep = table({
  grid: z.record(z.string(), z.array(value).min(1, "is empty")).optional(),
  time_limits: z.array(parsed(parseDuration)).min(1, "is empty").optional(),
  margin: parsed(parseShare).optional(),
  by: z.string().optional(),
});

const tune = table({
  space: z
    .record(
      z.string(),
      z.union([z.string(), z.array(value)], 'expected a range such as "10..5000:log", or a list'),
    )
    .optional(),
  budget: parsed(parseBudget).optional(),
});

export const configSchema = table({
  problem: problem.optional(),
  run: run.optional(),
  solvers: z.record(z.string(), solver).optional(),
  sweep: sweep.optional(),
  tune: tune.optional(),
});

export type ConfigFile = z.infer<typeof configSchema>;
export type ProblemEntry = z.infer<typeof problem>;
export type SolverEntry = z.infer<typeof solver>;
