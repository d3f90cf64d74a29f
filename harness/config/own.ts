/** Translates `seedbed.toml`. */

import { dirname, resolve } from "node:path";
import { UsageError } from "../model/errors.ts";
import { mentions, namesInputs } from "../model/placeholders.ts";
import { judgingBy, solverStep } from "../model/steps.ts";
import { check } from "../model/validate.ts";
import { BUILT_IN_PROBLEMS } from "../problems/built-in.ts";
import { realPath } from "../system/files/folders.ts";
import type { Config, ConfiguredSolver, ProblemSource, Tools } from "./config.ts";
import { problemDoubts, solverDoubts } from "./doubts.ts";
import type { ProblemEntry, SolverEntry } from "./schema.ts";
import { configSchema } from "./schema.ts";

const TOOL_KEYS = [
  "inputs",
  "generate",
  "tester",
  "score",
  "score_pattern",
  "invalid_score",
  "input_metrics",
  "build",
];

export function toolsOf({
  tester,
  build = [],
  generate = [],
  score = [],
  inputs = ".",
}: Pick<Partial<ProblemEntry>, "tester" | "build" | "generate" | "score" | "inputs">): Tools {
  return { tester, words: [...build.flat(), ...generate, ...score, inputs] };
}

function externalSource(entry: ProblemEntry): ProblemSource {
  const { name, objective, inputs, generate, tester, score, vis } = entry;
  if (name === undefined) throw new UsageError('name is missing; add name = "my-contest"');
  if (objective === undefined)
    throw new UsageError(
      'objective is missing. Write one of these lines under [problem]:\n  objective = "max"  # a higher score is better\n  objective = "min"  # a lower score is better',
    );
  return {
    kind: "external",
    name,
    objective,
    build: entry.build ?? [],
    sources: entry.sources ?? [],
    inputs,
    generate,
    tester,
    ...judgingBy(score, tester),
    vis,
    pattern: entry.score_pattern,
    invalidScore: entry.invalid_score,
    inputMetrics: entry.input_metrics ?? [],
  };
}

function problemSource(entry: ProblemEntry, folder: string): ProblemSource {
  const { name, objective, module } = entry;
  const toolKey = TOOL_KEYS.find((key) => key in entry);
  if (module !== undefined) {
    if (toolKey !== undefined)
      throw new UsageError(`a module is a whole problem, and takes no ${toolKey}`);
    return { kind: "module", path: resolve(folder, module), name, objective };
  }
  const hasOwnName = objective !== undefined && !BUILT_IN_PROBLEMS.includes(name ?? "");
  return toolKey === undefined && !hasOwnName ? { kind: "built-in", name } : externalSource(entry);
}

function solverOf(name: string, entry: SolverEntry, reals: string[]): ConfiguredSolver {
  const { use = name, command, build = [], sources, files, params = {} } = entry;
  if (command === undefined) return { kind: "module", use, params };
  const buildSteps = build.map((each) => ({ command: each }));
  const source = { buildSteps, steps: [solverStep(command)], inPlace: false, sources, files };
  return {
    kind: "program",
    source,
    params,
    reals,
    takesAnyParam: false,
    doubts: solverDoubts(name, entry),
  };
}

export function fromOwnFile(
  path: string,
  data: unknown,
  realsOf: (solver: string) => string[],
): Config {
  const { problem, solvers = {}, ...defaults } = check(path, data, configSchema);
  const folder = realPath(dirname(path));
  for (const [name, { command = [] }] of Object.entries(solvers))
    if (namesInputs(problem?.inputs) && mentions(command, "seed"))
      throw new UsageError(
        `${path}: solvers.${name}.command: a solver is not given its input's name, so {seed} cannot be used. For the input's file, write {input}`,
      );
  return {
    ...defaults,
    path,
    folder,
    problem: problem && {
      name: problem.name,
      timeLimitMs: problem.time_limit,
      memoryLimitMb: problem.memory_limit,
      stackLimitMb: problem.stack_limit,
      objective: problem.objective,
      invalidScore: problem.invalid_score,
      scale: problem.scale,
      site: problem.site,
      tools: TOOL_KEYS.some((key) => key in problem) ? toolsOf(problem) : undefined,
      measure: problem.measure,
      inputMetrics: problem.input_metrics,
      webVis: problem.web_vis,
      doubts: problemDoubts(
        problem,
        Object.values(solvers).flatMap(({ params = {} }) => Object.keys(params)),
      ),
      source: () => problemSource(problem, folder),
    },
    solvers: new Map(
      Object.entries(solvers).map(([name, entry]) => [name, solverOf(name, entry, realsOf(name))]),
    ),
  };
}
