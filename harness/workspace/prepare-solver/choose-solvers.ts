import { existsSync } from "node:fs";
import { DEFAULT_CONFIG } from "../../model/defaults.ts";
import { placed, UsageError } from "../../model/errors.ts";
import { BUILT_IN_PROBLEMS } from "../../problems/built-in.ts";
import { isForDebugging } from "../../programs/languages/index.ts";
import type { Workspace } from "../workspace.ts";
import { checkModuleFits } from "./module-fit.ts";
import type { PreparedSolver } from "./prepared-solver.ts";
import { SolverCatalogue } from "./solver-catalogue.ts";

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
  for (const spec of specs) {
    // An error in a solver of the config names its own table.
    const isListed = specs === listed && !config.solvers.has(spec.split(":")[0]);
    const prepared = catalogue.prepare(spec, specs === listed ? config.folder : ".");
    solvers.push(
      await prepared.catch((error: unknown) => {
        throw isListed ? placed(`${config.path}: run.solvers`, error) : error;
      }),
    );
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

/** The one solver that a sweep or a tuning varies. */
export async function chooseSolver(
  workspace: Workspace,
  given: string | undefined,
): Promise<PreparedSolver> {
  const spec = onlySolver(workspace, given, "vary");
  return (await chooseSolvers(workspace, given === undefined ? [] : [spec]))[0];
}
