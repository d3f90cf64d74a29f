import { headersOf } from "../../store/references.ts";
import { runJson } from "../../views/json.ts";
import type { Flags } from "../options.ts";
import { openStore, print, printJson, say } from "../terminal.ts";

export default async function listCommand(flags: Flags): Promise<void> {
  const store = openStore(flags);
  const runs = headersOf(store, flags.problem).map((header) => store.read(header));
  if (flags.json) return printJson({ runs: runs.map(runJson) });
  if (flags.csv) return print((await import("../../views/csv.ts")).runsCsv(runs));
  if (runs.length === 0)
    return say(`No runs in ${store.folder} yet. Start one with \`seedbed run\`.`);
  return print((await import("../../views/list-table.ts")).renderList(runs));
}
