import { resolve } from "node:path";
import { DEFAULT_RESULTS } from "../../model/defaults.ts";
import { list } from "../../operations/list.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { listJson } from "../../views/json.ts";
import { print, printJson, say } from "../terminal.ts";

export default async function listCommand(
  options: Typed<"list">,
  printing: Printing,
): Promise<void> {
  const { all } = options;
  const { last } = printing;
  const listed = await list(options);
  const runs = listed.runs.slice(-(last ?? listed.runs.length));
  if (printing.json) return printJson(listJson({ ...listed, runs }));
  if (printing.csv) return print((await import("../../views/csv.ts")).runsCsv(runs));
  if (listed.runs.length + listed.studies.length === 0)
    return say(
      `No runs${options.problem === undefined ? "" : ` of ${options.problem}`} in ${resolve(options.results ?? DEFAULT_RESULTS)} yet. Start one with \`seedbed run\`.`,
    );
  const { renderList, USUAL_ROWS } = await import("../../views/list-table.ts");
  return print(
    renderList(listed, last ?? (all ? Number.POSITIVE_INFINITY : USUAL_ROWS), printing.verbose),
  );
}
