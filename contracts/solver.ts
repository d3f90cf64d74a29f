import type { Deadline } from "./deadline.ts";
import type { ParamDeclarations, Params, ParamsOf } from "./params.ts";
import type { Random } from "./random.ts";

/** All that a solver is given beside its input. The case's seed is never part of it. */
export interface SolveContext<Values = Params> {
  readonly params: Values;
  /** Ends a little before the time limit, or counts steps under `--steps`. */
  readonly deadline: Deadline;
  /** Seeded from the input's text, so that one input always meets the same numbers. */
  readonly random: Random;
  /** Keeps a figure with the case. The last value of a name wins. */
  metric(name: string, value: number | string | boolean): void;
  /** Notes a new best score, with the time at which it was found. */
  best(score: number): void;
}

/** The default export of a solver module. */
export interface Solver<Declared extends ParamDeclarations = ParamDeclarations> {
  readonly description?: string;
  readonly params?: Declared;
  solve(input: string, context: SolveContext<ParamsOf<Declared>>): string | Promise<string>;
}
