import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { z } from "zod";
import { MAX_JOBS, NO_MEMORY_LIMIT_MB, NO_TIME_LIMIT_MS } from "../config/defaults.ts";
import type { Config } from "../config/load.ts";
import { objective } from "../config/schema.ts";
import { compilePattern } from "../config/score-pattern.ts";
import { check, parsed } from "../config/toml.ts";
import { checkInputFiles } from "../problems/input-files.ts";
import { type SelectedProblem, withDefaults } from "../problems/select.ts";
import type { Step } from "../store/format.ts";
import type { Store } from "../store/store.ts";
import { fillSeed } from "./pahcer-steps.ts";

/** What a pahcer config says beyond a seedbed one. */
export interface PahcerSetup {
  compile: Pick<Step, "command" | "folder">[];
  /** The solver's steps. */
  steps: Step[];
  outDir: string;
  select(store: Store): SelectedProblem;
}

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

/** As pahcer does, it passes over keys that it does not know. */
const schema = z.object({
  problem: z.object({
    problem_name: z.string(),
    objective,
    score_regex: parsed((text) => compilePattern(text) && text),
  }),
  test: z
    .object({
      start_seed: seed,
      end_seed: seed,
      threads: z.int().min(0).max(MAX_JOBS).default(0),
      out_dir: z.string().default("pahcer"),
      compile_steps: z.array(compileStep).default([]),
      test_steps: z.array(testStep).min(1, "needs at least one step"),
    })
    .refine(
      (test) => test.start_seed < test.end_seed,
      "end_seed is excluded, so it must be above start_seed",
    ),
});

/** Only Linux tells cores from hardware threads; elsewhere this counts the threads. */
function physicalCores(): number {
  const info = existsSync("/proc/cpuinfo") ? readFileSync("/proc/cpuinfo", "utf8") : "";
  const cores = [...info.matchAll(/^physical id\s*: (\d+)$.*?^core id\s*: (\d+)$/gms)];
  const count = new Set(cores.map(([, socket, core]) => `${socket} ${core}`)).size;
  return Math.min(count || MAX_JOBS, availableParallelism(), MAX_JOBS);
}

/** As in pahcer, paths are relative to the folder that the command is run in. */
export function fromPahcer(path: string, data: unknown): Config {
  const { problem, test } = check(path, data, schema);
  const root = resolve(".");
  const located = (step: z.infer<typeof compileStep>): Pick<Step, "command" | "folder"> => ({
    command: [step.program, ...step.args],
    folder: step.current_dir,
  });
  const last = Math.max(
    0,
    test.test_steps.findLastIndex((step) => step.measure_time),
  );
  const all = test.test_steps.map((step, place): Step => {
    const { stdin, stdout, stderr, measure_time } = step;
    return { ...located(step), stdin, stdout, stderr, measured: measure_time || place === last };
  });
  const named = { name: problem.problem_name, objective: problem.objective };
  const input = all[0].stdin;
  const select = (store: Store): SelectedProblem => {
    const files = { root: store.nameFolder(root), input, output: all[last].stdout };
    const selected = withDefaults(
      {
        kind: "pahcer",
        ...named,
        ...files,
        pattern: problem.score_regex,
        scoring: all.slice(last + 1),
      },
      { timeLimitMs: NO_TIME_LIMIT_MS, memoryLimitMb: NO_MEMORY_LIMIT_MB },
    );
    // A compile step may be what makes the inputs, so they are looked for only after the build.
    if (input !== undefined)
      selected.checkSeeds = (seeds) =>
        checkInputFiles((each) => resolve(root, fillSeed(input, each)), seeds);
    return selected;
  };
  return {
    path,
    folder: root,
    problem: { ...named, invalid_score: 0 },
    run: {
      seeds: `${test.start_seed}-${test.end_seed - 1n}`,
      jobs: test.threads || physicalCores(),
    },
    solvers: { main: { command: all[last].command } },
    pahcer: {
      compile: test.compile_steps.map(located),
      steps: all.slice(0, last + 1),
      outDir: test.out_dir,
      select,
    },
  };
}
