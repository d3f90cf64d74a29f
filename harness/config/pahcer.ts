/** Translates `pahcer_config.toml`. Its paths are relative to the folder that the command is run in. */

import { resolve } from "node:path";
import { escapePath } from "tinyglobby";
import * as z from "zod";
import { MAX_JOBS, NO_MEMORY_LIMIT_MB, NO_TIME_LIMIT_MS } from "../model/defaults.ts";
import { UsageError } from "../model/errors.ts";
import { compilePattern } from "../model/score-pattern.ts";
import { splitSteps } from "../model/steps.ts";
import type { Step } from "../model/task.ts";
import { check, parsed, table } from "../model/validate.ts";
import { tableSchema } from "../options/tables.ts";
import { buildsWhenRun, filesUsedBy } from "../programs/languages/index.ts";
import { pathFrom } from "../system/files/folders.ts";
import type { Config } from "./config.ts";
import { bundleSchema, contestFields, objectiveSchema, programFields } from "./schema.ts";

const SOLVER = "main";

const compileStep = z.object({
  program: z.string().min(1, "is empty"),
  args: z.array(z.string()).default([]),
  current_dir: z.string().default("."),
});
const testStep = compileStep.extend({
  stdin: z.string().optional(),
  stdout: z.string().optional(),
  stderr: z.string().optional(),
  measure_time: z.boolean().default(false),
});
const seed = z
  .union([z.int().min(0), z.bigint()], "expected a whole number from 0")
  .transform(BigInt);

/** pahcer ignores keys that it does not know. So do we, and so the file may also have some of ours. */
const schema = z.object({
  problem: z.object({
    problem_name: z.string(),
    objective: objectiveSchema,
    score_regex: parsed((text) => compilePattern(text) && text),
    ...contestFields,
  }),
  test: z
    .object({
      start_seed: seed,
      end_seed: seed,
      threads: z.int().min(0).max(MAX_JOBS).default(0),
      out_dir: z.string().default("pahcer"),
      compile_steps: z.array(compileStep).default([]),
      test_steps: z.array(testStep).default([]),
    })
    .refine(
      (test) => test.start_seed < test.end_seed,
      "end_seed is excluded, so it must be above start_seed",
    ),
  solvers: table({ [SOLVER]: table(programFields) }).optional(),
  sweep: tableSchema("sweep"),
  tune: tableSchema("tune"),
  bundle: bundleSchema.optional(),
});

function stepOf({ program, args, current_dir }: z.infer<typeof compileStep>): Step {
  return { command: [program, ...args], folder: current_dir };
}

/** In an interactive contest the measured step is `cargo run --bin tester`, whose sources are the judge. */
function testerSources(steps: readonly Step[], root: string): string[] {
  return steps
    .filter(({ command }) => buildsWhenRun(command) && command.includes("tester"))
    .flatMap((step) => filesUsedBy(step, root))
    .map((path) => escapePath(pathFrom(root, path)));
}

export function fromPahcer(
  path: string,
  data: unknown,
  realsOf: (solver: string) => string[],
): Config {
  const { problem, test, solvers, sweep, tune, bundle } = check(path, data, schema);
  const { problem_name: name, objective, score_regex: pattern } = problem;
  const { params = {}, sources, files } = solvers?.[SOLVER] ?? {};
  const folder = resolve(".");
  const written = test.test_steps.map((step) => {
    const { stdin, stdout, stderr, measure_time: measured } = step;
    return { ...stepOf(step), stdin, stdout, stderr, measured };
  });
  const contest = {
    name,
    objective,
    scale: problem.scale,
    site: problem.site,
    measure: problem.measure,
    inputMetrics: problem.input_metrics,
    webVis: problem.web_vis,
    stackLimitMb: problem.stack_limit,
  };
  const place = { path, folder, importFolder: test.out_dir };
  if (written.length === 0) {
    // Such a file cannot run anything, but it still says what stored and imported results mean.
    const source = (): never => {
      throw new UsageError("test.test_steps is missing; a run needs at least one step");
    };
    return { ...place, problem: { ...contest, source }, solvers: new Map() };
  }
  const split = splitSteps(written);
  const buildSteps = test.compile_steps.map(stepOf);
  const source = { buildSteps, steps: split.program, inPlace: true, sources, files };
  return {
    ...place,
    problem: {
      ...contest,
      tools: {
        words: written.flatMap(({ command, folder = ".", stdin = "." }) => [
          folder,
          stdin,
          ...command,
        ]),
      },
      timeLimitMs: NO_TIME_LIMIT_MS,
      memoryLimitMb: NO_MEMORY_LIMIT_MB,
      invalidScore: split.problem.invalidScore,
      source: () => ({
        kind: "external",
        name,
        objective,
        pattern,
        ...split.problem,
        build: [],
        sources: testerSources(split.program, folder),
        inputMetrics: problem.input_metrics ?? [],
      }),
    },
    solvers: new Map([
      [SOLVER, { kind: "program", source, params, reals: realsOf(SOLVER), takesAnyParam: true }],
    ]),
    run: {
      seeds: `${test.start_seed}-${test.end_seed - 1n}`,
      jobs: test.threads || undefined,
    },
    sweep,
    tune,
    bundle,
  };
}
