import { solvers } from "../../operations/solvers.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { renderSolvers, valuesOf } from "../../views/solvers-table.ts";
import { print, printJson } from "../terminal.ts";

export default async function solversCommand(
  options: Typed<"solvers">,
  printing: Printing,
): Promise<void> {
  const found = await solvers(options);
  if (printing.json) {
    const described = found.map(({ name, description, specs, params }) => {
      const entries = Object.entries(specs).map(([key, spec]) => [
        key,
        { ...spec, mayBeWhole: undefined, default: params[key] },
      ]);
      return { name, description, params: Object.fromEntries(entries) };
    });
    return printJson({ solvers: described });
  }
  if (!printing.csv) return print(renderSolvers(found));
  const rows = found.flatMap(({ name, description, specs, params }) => [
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
