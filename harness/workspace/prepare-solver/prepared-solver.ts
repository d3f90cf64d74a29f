import type { Params } from "../../../contracts/index.ts";
import type { ParamSpecs, ParamTexts } from "../../model/params.ts";
import type { RunHeader } from "../../model/run.ts";
import type { SolverFacts } from "../../model/solver-facts.ts";
import type { FrozenProgram } from "../../programs/snapshots/freeze.ts";

/** A solver that is built and checked, but not yet stored. */
export interface PreparedSolver extends SolverFacts, FrozenProgram {
  /** The values that were given with the name. */
  given: Params;
  /** The parameters that `program` was built for. */
  builtFor: Params;
  /** The run that stands for it, if one does. */
  from?: RunHeader;
  /** For a module, the names of the functions that it exports. */
  functions?: string[];
  /** The ranges of its marked constants, as for `tune --space`. */
  space?: string[];
  /** The specs for some settings, each a name and its values. They may be new to a solver that takes any parameter. */
  specsFor(settings: readonly ParamTexts[]): ParamSpecs;
}

export type BuiltSolver = Omit<PreparedSolver, "name" | "given">;
