import { UsageError } from "../../model/errors.ts";
import type { ProblemDefinition } from "../../model/task.ts";
import { hasTester } from "../../model/task.ts";
import type { PreparedSolver } from "./prepared-solver.ts";

/** Why a module cannot run, if it lacks the function that the problem calls: `interact` with a tester, or else `solve`. */
export function misfitOf(
  { name, functions }: PreparedSolver,
  problem: ProblemDefinition,
): string | null {
  if (functions === undefined || functions.includes(hasTester(problem) ? "interact" : "solve"))
    return null;
  return hasTester(problem)
    ? `${name} has \`solve\`, which takes a whole input, but ${problem.name} has a tester. ` +
        "To talk to it, write interact({ readLine, writeLine }, context) in place of `solve`"
    : `${name} has \`interact\`, which talks to a tester, but ${problem.name} has none. ` +
        "Set `tester` under [problem] in seedbed.toml, or write solve(input, context) in place of `interact`";
}

export function checkModuleFits(solver: PreparedSolver, problem: ProblemDefinition): void {
  const misfit = misfitOf(solver, problem);
  if (misfit !== null) throw new UsageError(misfit);
}
