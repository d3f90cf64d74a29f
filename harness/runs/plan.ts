import { DEFAULT_OUTPUT_LIMIT_MB, STEP_GUARD_MS } from "../config/defaults.ts";
import { formatSeeds } from "../config/seeds.ts";
import { placed, UsageError } from "../errors.ts";
import { labelOf, type PreparedSolver } from "../solvers/prepare.ts";
import type { Limits, RunHeader } from "../store/format.ts";
import { gitState, thisMachine } from "../store/provenance.ts";
import { newId } from "../store/store.ts";
import type { Workspace } from "./workspace.ts";

export interface LimitOptions {
  timeLimitMs?: number;
  memoryLimitMb?: number;
  outputLimitMb?: number;
  /** A budget of steps for the solver's deadline, in place of time. */
  steps?: number;
}

/** Options come before the config, and the config before the problem's own limits. */
export async function chooseLimits(workspace: Workspace, options: LimitOptions): Promise<Limits> {
  const problem = await workspace.problem();
  const { run = {} } = workspace.config;
  const steps = options.steps ?? run.steps ?? null;
  // `--steps` replaces a config's time limit, which would otherwise cut the steps short.
  const configured = options.steps === undefined ? run.time_limit : undefined;
  const usual = steps === null ? problem.timeLimitMs : STEP_GUARD_MS;
  return {
    timeMs: options.timeLimitMs ?? configured ?? usual,
    memoryMb: options.memoryLimitMb ?? run.memory_limit ?? problem.memoryLimitMb,
    outputMb: options.outputLimitMb ?? run.output_limit ?? DEFAULT_OUTPUT_LIMIT_MB,
    steps,
  };
}

/** Builds the given solvers; if none is given, the config's, or else the problem's usual ones. */
export async function chooseSolvers(
  workspace: Workspace,
  given: readonly string[] = [],
): Promise<PreparedSolver[]> {
  const { config } = workspace;
  const catalogue = await workspace.catalogue();
  const listed = given.length > 0 ? undefined : config.run?.solvers;
  const { defaultSolvers, definition } = await workspace.problem();
  const choices = [given, listed ?? [], Object.keys(config.solvers ?? {}), defaultSolvers];
  const specs = choices.find((list) => list.length > 0);
  if (specs === undefined)
    throw new UsageError("name a solver, or add [solvers.NAME] to the config");
  const solvers: PreparedSolver[] = [];
  try {
    for (const spec of specs) {
      solvers.push(await catalogue.prepare(spec, specs === listed ? config.folder : "."));
    }
  } catch (error) {
    throw specs === listed ? placed(`${config.path}: run.solvers`, error) : error;
  }
  const module = solvers.find(({ program }) => program.kind === "module");
  if (
    module &&
    (definition.kind === "pahcer" || (definition.kind === "external" && definition.tester))
  ) {
    throw new UsageError(
      `${module.name} is a module, but this contest's tester or steps need a program: give it a \`command\` in the config`,
    );
  }
  return solvers;
}

/** What all the runs of one command have in common. */
export type Batch = Pick<
  RunHeader,
  | "createdAt"
  | "batch"
  | "problem"
  | "note"
  | "given"
  | "contestTimeMs"
  | "git"
  | "machine"
  | "jobs"
>;

export async function newBatch(workspace: Workspace, note: string | undefined): Promise<Batch> {
  if (workspace.options.queue !== undefined) {
    // What cannot reach a worker is refused before anything is stored.
    (await import("../execution/queue/pack.ts")).checkPortable({
      problem: (await workspace.problem()).definition,
    });
    await workspace.executor();
  }
  return {
    createdAt: new Date().toISOString(),
    batch: newId(),
    problem: (await workspace.builtProblem()).definition,
    contestTimeMs: workspace.config.run?.time_limit ?? (await workspace.problem()).timeLimitMs,
    given: { config: workspace.options.config, problem: workspace.options.problem },
    note: note ?? workspace.config.run?.note ?? null,
    git: await gitState(workspace.config.folder),
    machine: thisMachine(),
    jobs: workspace.jobs,
  };
}

export type RunFields = Omit<RunHeader, "format" | "id">;

/** Stores a solver's snapshot, and returns what a run of it is made from. */
export function runFields(
  { store }: Workspace,
  batch: Batch,
  run: { index: number; solver: PreparedSolver; limits: Limits; seeds: readonly string[] },
): RunFields {
  const { index, solver, limits } = run;
  store.prepare();
  solver.snapshot.save(store.objects);
  const { name, params, program, sources } = solver;
  const named = { index, solver: name, label: labelOf(solver) };
  const seeds = formatSeeds(run.seeds);
  return { ...batch, ...named, params, limits, seeds, program, sources, resumes: [] };
}
