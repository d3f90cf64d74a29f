import { inWorkspace } from "../../runs/workspace.ts";
import type { SolverFacts } from "../../solvers/prepare.ts";
import { renderSolvers, valuesOf } from "../../views/solvers-table.ts";
import { placeOptions } from "../follow.ts";
import type { Flags } from "../options.ts";
import { print, printJson } from "../terminal.ts";

export default async function solversCommand(names: string[], flags: Flags): Promise<void> {
  const solvers = await inWorkspace(placeOptions(flags), async (workspace) => {
    const catalogue = await workspace.catalogue();
    const prepared: SolverFacts[] = [];
    for (const name of names.length > 0 ? names : catalogue.names()) {
      prepared.push(await catalogue.describe(name));
    }
    return prepared;
  });
  if (flags.json) {
    const described = solvers.map(({ name, description, specs, params }) => {
      const entries = Object.entries(specs).map(([key, spec]) => [
        key,
        { ...spec, default: params[key] },
      ]);
      return { name, description, params: Object.fromEntries(entries) };
    });
    return printJson({ solvers: described });
  }
  if (!flags.csv) return print(renderSolvers(solvers));
  const rows = solvers.flatMap(({ name, description, specs, params }) => [
    [name, "", "", "", description],
    ...Object.entries(specs).map(([key, spec]) => [
      name,
      key,
      params[key],
      valuesOf(spec),
      spec.description,
    ]),
  ]);
  const { toCsv } = await import("../../views/csv.ts");
  return print(toCsv([["solver", "parameter", "default", "values", "description"], ...rows]));
}
