import { resolve } from "node:path";
import type { Problem } from "../../contracts/index.ts";
import { DEFAULT_MEMORY_LIMIT_MB, DEFAULT_TIME_LIMIT_MS } from "../config/defaults.ts";
import type { Config } from "../config/load.ts";
import { isModulePath } from "../config/solver-spec.ts";
import { placed, UsageError } from "../errors.ts";
import type { Lane } from "../execution/lane.ts";
import type { ProblemDefinition } from "../store/format.ts";
import type { Store } from "../store/store.ts";
import { BUILT_IN_PROBLEMS, builtInProblem } from "./built-in.ts";

/** A problem, with the defaults that it brings to a run. */
export interface SelectedProblem {
  definition: ProblemDefinition;
  timeLimitMs: number;
  memoryLimitMb: number;
  defaultSolvers: readonly string[];
  /** The seeds that have a ready input, if not all do. */
  readySeeds?(): string[];
  /** Builds the tools, and checks that they can start. */
  build?(): Promise<void>;
  /** Refuses a seed that has no input. */
  checkSeeds?(seeds: readonly string[]): void;
}

type Defaults = Pick<Problem, "timeLimitMs" | "memoryLimitMb" | "defaultSolvers">;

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

export function withDefaults(definition: ProblemDefinition, own: Defaults = {}): SelectedProblem {
  return {
    definition,
    timeLimitMs: own.timeLimitMs ?? DEFAULT_TIME_LIMIT_MS,
    memoryLimitMb: own.memoryLimitMb ?? DEFAULT_MEMORY_LIMIT_MB,
    defaultSolvers: own.defaultSolvers ?? [],
  };
}

async function fromBuiltIn(name: string | undefined): Promise<SelectedProblem> {
  const problem = await builtInProblem(name);
  return withDefaults(
    { kind: "built-in", name: problem.name, objective: problem.objective },
    problem,
  );
}

async function fromModule(
  path: string,
  store: Store,
  lane: Lane,
  given: Partial<Problem> = {},
): Promise<SelectedProblem> {
  const { loadModule } = await import("../solvers/load-module.ts");
  const { script, snapshot, exports } = await loadModule(path, lane);
  const own = exports.values as Partial<Problem>;
  const { name = own.name, objective = own.objective } = given;
  const whole = ["generate", "score"].every((method) => exports.functions.includes(method));
  if (!whole || typeof name !== "string" || (objective !== "max" && objective !== "min")) {
    throw new UsageError(
      `${path} is no problem: it needs export default { name, objective: "max" or "min", generate(seed), score(input, output) }`,
    );
  }
  store.prepare();
  snapshot.save(store.objects);
  return withDefaults({ kind: "module", name, objective, ...script }, own);
}

async function fromConfig(config: Config, store: Store, lane: Lane): Promise<SelectedProblem> {
  const { problem = {}, folder } = config;
  const toolKey = TOOL_KEYS.find((key) => key in problem);
  if (problem.module !== undefined) {
    if (toolKey !== undefined)
      throw new UsageError(`a module is a whole problem, and takes no ${toolKey}`);
    const { name, objective } = problem;
    return fromModule(resolve(folder, problem.module), store, lane, { name, objective });
  }
  const ownName =
    problem.objective !== undefined && !BUILT_IN_PROBLEMS.includes(problem.name ?? "");
  if (toolKey === undefined && !ownName) return fromBuiltIn(problem.name);
  return (await import("./select-external.ts")).selectExternal(problem, folder, store);
}

/** The problem of that name or module; without either, the config's, or else the default one. */
export async function selectProblem(
  config: Config,
  store: Store,
  lane: Lane,
  name?: string,
): Promise<SelectedProblem> {
  const configured = name === undefined || name === config.problem?.name;
  try {
    if (!configured)
      return await (isModulePath(name) ? fromModule(name, store, lane) : fromBuiltIn(name));
    if (config.pahcer !== undefined) return config.pahcer.select(store);
    const selected = await fromConfig(config, store, lane);
    const { time_limit = selected.timeLimitMs, memory_limit = selected.memoryLimitMb } =
      config.problem ?? {};
    return { ...selected, timeLimitMs: time_limit, memoryLimitMb: memory_limit };
  } catch (error) {
    throw placed(configured ? `${config.path}: problem` : "--problem", error);
  }
}
