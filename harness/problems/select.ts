import {
  DEFAULT_MEMORY_LIMIT_MB,
  DEFAULT_SEEDS,
  DEFAULT_TIME_LIMIT_MS,
} from "../config/defaults.ts";
import type { Config } from "../config/load.ts";
import { parseSeeds } from "../config/seeds.ts";
import { placed } from "../errors.ts";
import type { ProblemDefinition } from "../store/format.ts";
import { builtInProblem } from "./built-in.ts";

/** A problem, with the defaults that it brings to a run. */
export interface SelectedProblem {
  definition: ProblemDefinition;
  timeLimitMs: number;
  memoryLimitMb: number;
  defaultSolvers: readonly string[];
  defaultSeeds(): string[];
}

/** The problem of that name; without a name, the config's, or else the default one. */
export async function selectProblem(config: Config, name?: string): Promise<SelectedProblem> {
  const problem = await builtInProblem(name ?? config.problem?.name).catch((error: unknown) => {
    throw placed(name === undefined ? `${config.path}: problem.name` : "--problem", error);
  });
  return {
    definition: { kind: "built-in", name: problem.name, objective: problem.objective },
    timeLimitMs: problem.timeLimitMs ?? DEFAULT_TIME_LIMIT_MS,
    memoryLimitMb: problem.memoryLimitMb ?? DEFAULT_MEMORY_LIMIT_MB,
    defaultSolvers: problem.defaultSolvers ?? [],
    defaultSeeds: () => parseSeeds(DEFAULT_SEEDS),
  };
}
