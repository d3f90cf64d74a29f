/** Decides when a solver needs another build, because of the values of its marked constants. */

import type { Params } from "../../../contracts/index.ts";
import { placed } from "../../model/errors.ts";
import type { RunFields } from "../../model/run.ts";
import { formatSolverSpec } from "../../model/solver-spec.ts";
import type { CommandProgram, Program } from "../../model/task.ts";
import { groupBy } from "../../statistics/scores.ts";
import type { Store } from "../../store/store.ts";
import type { PreparedSolver } from "./prepared-solver.ts";

/** The builds that have been made from one program, by the values that are written into them. */
const builds = new WeakMap<Program, Map<string, Promise<CommandProgram>>>();

const constantsIn = (program: Program): CommandProgram["constants"] =>
  program.kind === "command" ? program.constants : undefined;
const markedIn = (program: Program): string[] =>
  constantsIn(program)?.marked.map(({ name }) => name) ?? [];

/** The marked constants that are written into a build, and that differ between two settings. */
function fixedChanges(program: Program, before: Params, after: Params): Params {
  const names = markedIn(program).filter(
    (name) => !constantsIn(program)?.variable.includes(name) && before[name] !== after[name],
  );
  return Object.fromEntries(names.map((name) => [name, after[name]]));
}

async function buildFor(
  store: Store,
  label: string,
  program: Program,
  params: Params,
  varied: readonly string[],
): Promise<CommandProgram> {
  const { buildVariant } = await import("../../programs/marks/variant.ts");
  return buildVariant(program as CommandProgram, params, varied, store).catch((error: unknown) => {
    throw placed(label, error);
  });
}

/** The program for a setting of the same solver. That is `base`'s own, unless a value that is written into it differs. */
export async function programFor(
  store: Store,
  base: Pick<RunFields, "solver" | "program" | "params">,
  params: Params,
): Promise<Program> {
  const { program } = base;
  const changes = fixedChanges(program, base.params, params);
  if (Object.keys(changes).length === 0) return program;
  const made = builds.get(program) ?? new Map<string, Promise<CommandProgram>>();
  const label = formatSolverSpec(base.solver, changes);
  const variant =
    made.get(label) ??
    buildFor(store, label, program, params, constantsIn(program)?.variable ?? []);
  builds.set(program, made.set(label, variant));
  return variant;
}

/**
 * The solvers with programs that have their own values for marked constants. Settings of one solver share a
 * build where they can, so that none is faster for having a value compiled in. `alsoVaried` will differ later.
 */
export async function withOwnValues(
  store: Store,
  solvers: readonly PreparedSolver[],
  alsoVaried: readonly string[] = [],
): Promise<PreparedSolver[]> {
  const result = [...solvers];
  for (const [original, group] of groupBy(solvers, ({ program }) => program)) {
    const [{ name, given, params, builtFor, snapshot }] = group;
    const variable = constantsIn(original)?.variable ?? [];
    const varied = markedIn(original).filter(
      (each) =>
        alsoVaried.includes(each) || group.some((solver) => solver.params[each] !== builtFor[each]),
    );
    if (varied.every((each) => variable.includes(each))) continue;
    store.prepare();
    snapshot.save(store.objects);
    const program = await buildFor(store, formatSolverSpec(name, given), original, params, [
      ...variable,
      ...varied,
    ]);
    for (const solver of group) {
      const own = await programFor(store, { solver: name, program, params }, solver.params);
      result[solvers.indexOf(solver)] = { ...solver, program: own, builtFor: solver.params };
    }
    const fixed = alsoVaried.filter(
      (each) => varied.includes(each) && !program.constants?.variable.includes(each),
    );
    if (fixed.length > 0 && program.buildSteps.length > 0)
      store.warn(
        `the compiler must know ${fixed.join(" and ")}, so each value gets a build of its own.`,
      );
  }
  return result;
}
