/** What `run`, `sweep` and `tune` do before their first case. */

import { existsSync } from "node:fs";
import { DEFAULT_CONFIG, DEFAULT_OUTPUT_LIMIT_MB, STEP_GUARD_MS } from "../model/defaults.ts";
import { causeOf, placed, UsageError } from "../model/errors.ts";
import type { Limits } from "../model/limits.ts";
import type { ProgressOptions } from "../model/progress-options.ts";
import type { RunFields } from "../model/run.ts";
import { formatSeeds } from "../model/seeds.ts";
import { formatSolverSpec, specNameOf } from "../model/solver-spec.ts";
import { BUILT_IN_PROBLEMS } from "../problems/built-in.ts";
import { isForDebugging } from "../programs/languages/index.ts";
import { newId } from "../store/ids.ts";
import { gitState } from "../system/git.ts";
import { thisMachine } from "../system/machine.ts";
import type { SeedOptions } from "./choose-seeds.ts";
import { checkModuleFits } from "./module-fit.ts";
import type { PreparedSolver } from "./prepared-solver.ts";
import { isConfigured } from "./scope.ts";
import { withPresentJudge } from "./select-problem.ts";
import { SolverCatalogue } from "./solver-catalogue.ts";
import type { Workspace, WorkspaceOptions } from "./workspace.ts";

export interface LimitOptions {
  timeLimitMs?: number;
  memoryLimitMb?: number;
  outputLimitMb?: number;
  /** By default as large as the memory limit. */
  stackLimitMb?: number;
  /** Gives the solver this many times less CPU for each second, as a slower judge would. */
  slowdown?: number;
  /** A budget of steps for the solver's deadline, in place of time. */
  steps?: number;
}

/** The options that `run`, `sweep` and `tune` share. */
export interface NewRunOptions
  extends WorkspaceOptions,
    LimitOptions,
    SeedOptions,
    ProgressOptions {
  note?: string;
}

/** Options come before the config, and the config before the problem's own limits. */
export async function chooseLimits(
  workspace: Workspace<WorkspaceOptions & LimitOptions>,
): Promise<Limits> {
  const { options } = workspace;
  const problem = await workspace.problem();
  const { run = {} } = workspace.config;
  const steps = options.steps ?? run.steps ?? null;
  // `--steps` replaces a config's time limit, which would otherwise cut the steps short.
  const configured = options.steps === undefined ? run.time_limit : undefined;
  const usual = steps === null ? problem.timeLimitMs : STEP_GUARD_MS;
  const own = options.problem === undefined || options.problem === workspace.config.problem?.name;
  const stackMb =
    options.stackLimitMb ??
    run.stack_limit ??
    (own ? workspace.config.problem?.stackLimitMb : undefined);
  const slowdown = Number(options.slowdown ?? 1);
  if (slowdown > 1 && process.platform === "win32")
    throw new UsageError("--slowdown needs Linux or macOS; on Windows, use WSL");
  return {
    ...(stackMb === undefined ? {} : { stackMb }),
    ...(slowdown === 1 ? {} : { slowdown }),
    timeMs: options.timeLimitMs ?? configured ?? usual,
    memoryMb: options.memoryLimitMb ?? run.memory_limit ?? problem.memoryLimitMb,
    outputMb: options.outputLimitMb ?? run.output_limit ?? DEFAULT_OUTPUT_LIMIT_MB,
    steps,
  };
}

/** Warns if the config's problem is probably not what its writer meant, or if a built-in one is used by mistake. */
function warnOfProblem({ config, options, store }: Workspace): void {
  const { path, problem, solvers } = config;
  if (options.problem !== undefined && options.problem !== problem?.name) return;
  for (const doubt of problem?.doubts ?? []) store.warn(`${path}: ${doubt}`);
  if (problem?.name !== undefined || problem?.source().kind === "module") return;
  const builtIn = `so the built-in ${BUILT_IN_PROBLEMS[0]} is used. For a contest of your own, run \`seedbed init`;
  const hasProgram = [...solvers.values()].some(({ kind }) => kind === "program");
  const isEmpty = solvers.size === 0 && !(config.run ?? config.sweep ?? config.tune);
  if (path !== null && (hasProgram || isEmpty || problem !== undefined))
    store.warn(`${path} names no problem, ${builtIn} --force\`.`);
  else if (path === null && ["tools", "tester.jar"].some((name) => existsSync(name)))
    store.warn(`there is no ${DEFAULT_CONFIG} here, ${builtIn}\`.`);
}

/** The config's solvers, but not those that are built for debugging: they run when they are named. */
function usualSolvers({ config, store }: Workspace): string[] {
  const names = [...config.solvers.keys()];
  const slow = [...config.solvers].flatMap(([name, entry]) =>
    entry.kind === "program" && entry.source.buildSteps.some(isForDebugging) ? name : [],
  );
  if (slow.length === 0 || slow.length === names.length) return names;
  store.warn(
    `${slow.join(", ")}: a solver that is built with sanitizers runs only when it is named. To choose what a bare command runs, set \`solvers\` under [run].`,
  );
  return names.filter((name) => !slow.includes(name));
}

/** The one solver that a command is about. `verb` says what is done with it. */
export function onlySolver(workspace: Workspace, given: string | undefined, verb: string): string {
  const named =
    given === undefined ? (workspace.config.run?.solvers ?? usualSolvers(workspace)) : [given];
  if (named.length !== 1) throw new UsageError(`name the one solver to ${verb}`);
  return named[0];
}

/** Builds the given solvers. If none is given, the config's, or else the problem's usual ones. */
export async function chooseSolvers(
  workspace: Workspace,
  given: readonly string[] = [],
): Promise<PreparedSolver[]> {
  const { config } = workspace;
  await workspace.problem();
  warnOfProblem(workspace);
  const problem = await workspace.builtProblem();
  const catalogue = await SolverCatalogue.open(workspace);
  const listed = given.length > 0 ? undefined : config.run?.solvers;
  const { defaultSolvers } = await workspace.problem();
  const usual = given.length > 0 || listed?.length ? [] : usualSolvers(workspace);
  const choices = [given, listed ?? [], usual, defaultSolvers];
  const specs = choices.find((list) => list.length > 0);
  if (specs === undefined)
    throw new UsageError("name a solver, or add [solvers.NAME] to the config");
  const solvers: PreparedSolver[] = [];
  try {
    for (const spec of specs) {
      solvers.push(await catalogue.prepare(spec, specs === listed ? config.folder : "."));
    }
  } catch (error) {
    const isPlaced = causeOf(error).startsWith(`${config.path}: `);
    throw specs === listed && !isPlaced ? placed(`${config.path}: run.solvers`, error) : error;
  }
  const foreign = solvers.find(
    ({ from }) => from !== undefined && from.problem.name !== problem.name,
  )?.from;
  if (foreign !== undefined)
    throw new UsageError(
      `run ${foreign.id} is of ${foreign.problem.name}, and not of ${problem.name}; give its --problem or --config`,
    );
  for (const solver of solvers) checkModuleFits(solver, problem);
  return solvers;
}

/** What all the runs of one command have in common. */
export type Batch = Omit<
  RunFields,
  "index" | "solver" | "label" | "params" | "limits" | "seeds" | "program" | "sources"
>;

/** Call it when the solvers are built. It also connects to the queue, so that nothing is stored if that fails. */
export async function newBatch(workspace: Workspace<NewRunOptions>): Promise<Batch> {
  const { options, config, store } = workspace;
  const problem = await withPresentJudge(await workspace.builtProblem(), store);
  const configuredMs = (await isConfigured(workspace, problem.name))
    ? config.problem?.timeLimitMs
    : undefined;
  await workspace.executor();
  return {
    createdAt: new Date().toISOString(),
    batch: newId(),
    problem,
    contestTimeMs:
      configuredMs ?? config.run?.time_limit ?? (await workspace.problem()).timeLimitMs,
    scale: (await workspace.problem()).scale,
    given: { config: options.config, problem: options.problem },
    note: options.note ?? config.run?.note ?? null,
    git: await gitState(config.folder),
    machine: thisMachine(),
    jobs: workspace.jobs,
    resumes: [],
  };
}

/** Stores a solver's snapshot, and returns what a run of it is made from. */
export function runFields(
  { store }: Workspace,
  batch: Batch,
  run: { index: number; solver: PreparedSolver; limits: Limits; seeds: readonly string[] },
): RunFields {
  const { index, solver, limits } = run;
  store.prepare();
  solver.snapshot.save(store.objects);
  const { name, given, params, program, sources, from } = solver;
  const label = formatSolverSpec(specNameOf({ solver: name, from: from?.id }), given);
  const named = { index, solver: name, label, from: from?.id };
  return { ...batch, ...named, params, limits, seeds: formatSeeds(run.seeds), program, sources };
}
