import type { SolverFacts } from "../model/solver-facts.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import { inWorkspace } from "../workspace/open.ts";
import { SolverCatalogue } from "../workspace/prepare-solver/solver-catalogue.ts";

export type SolversOptions = OptionsOf<"solvers">;

/** `seedbed solvers`: the solvers, with their parameters and defaults. */
export function solvers(options: SolversOptions = {}): Promise<SolverFacts[]> {
  return inWorkspace(COMMANDS.solvers, options, async (workspace) => {
    const catalogue = await SolverCatalogue.open(workspace);
    const { solvers: names = [] } = workspace.options;
    const facts: SolverFacts[] = [];
    for (const name of names.length > 0 ? names : catalogue.names())
      facts.push(await catalogue.describe(name));
    return facts;
  });
}
