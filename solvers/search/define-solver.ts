import type { ParamDeclarations, Solver } from "../../contracts/index.ts";

/** Returns the solver as it is, with `context.params` typed from its declarations. */
export function defineSolver<const Declared extends ParamDeclarations>(
  solver: Solver<Declared>,
): Solver<Declared> {
  return solver;
}
