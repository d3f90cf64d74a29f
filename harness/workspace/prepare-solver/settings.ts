/** Builds the settings of a solver that has marked constants. */

import type { Params } from "../../../contracts/index.ts";
import { placed } from "../../model/errors.ts";
import type { RunFields } from "../../model/run.ts";
import { formatSolverSpec } from "../../model/solver-spec.ts";
import type { CommandProgram, Program } from "../../model/task.ts";
import { buildSetting } from "../../programs/marks/setting.ts";
import type { Store } from "../../store/store.ts";
import type { Workspace } from "../workspace.ts";
import type { PreparedSolver } from "./prepared-solver.ts";

/** The builds that have been made from one program, by the values that are written into them. */
const builds = new WeakMap<Program, Map<string, Promise<CommandProgram>>>();

export interface Setting {
  /** The solver, with the parameters that its program was built for. */
  base: Pick<RunFields, "solver" | "program" | "params">;
  params: Params;
}

function programFor(store: Store, { base, params }: Setting): Promise<Program> | Program {
  const { program, solver } = base;
  if (program.kind !== "command") return program;
  const changed = (program.constants?.marked ?? []).filter(
    ({ name }) => base.params[name] !== params[name],
  );
  if (changed.length === 0) return program;
  const label = formatSolverSpec(
    solver,
    Object.fromEntries(changed.map(({ name }) => [name, params[name]])),
  );
  const made = builds.get(program) ?? new Map<string, Promise<CommandProgram>>();
  const built =
    made.get(label) ??
    buildSetting(program, params, store).catch((error: unknown) => {
      throw placed(label, error);
    });
  builds.set(program, made.set(label, built));
  return built;
}

/** The program of each setting. Those that need a build are built at once, one in each job slot. */
export async function programsFor(
  { store, local }: Workspace,
  settings: readonly Setting[],
): Promise<Program[]> {
  const programs: Program[] = [];
  await local.forEach([...settings.keys()], async (at) => {
    programs[at] = await programFor(store, settings[at]);
  });
  return programs;
}

/** The solvers, each with the program for its own parameters. */
export async function withOwnValues(
  workspace: Workspace,
  solvers: readonly PreparedSolver[],
): Promise<PreparedSolver[]> {
  const { store } = workspace;
  store.prepare();
  for (const { snapshot } of solvers) snapshot.save(store.objects);
  const programs = await programsFor(
    workspace,
    solvers.map(({ name, program, builtFor, params }) => ({
      base: { solver: name, program, params: builtFor },
      params,
    })),
  );
  return solvers.map((solver, at) => ({
    ...solver,
    program: programs[at],
    builtFor: solver.params,
  }));
}
