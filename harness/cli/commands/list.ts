import { placesOf } from "../../statistics/listing.ts";
import { groupBy } from "../../statistics/scores.ts";
import type { Study } from "../../store/format.ts";
import { headersOf } from "../../store/references.ts";
import { readStudy } from "../../store/studies.ts";
import { runJson } from "../../views/json.ts";
import type { Flags } from "../options.ts";
import { openStore, print, printJson, say } from "../terminal.ts";

export default async function listCommand(flags: Flags & { all?: boolean }): Promise<void> {
  const store = openStore(flags);
  const headers = headersOf(store, flags.problem);
  const studies = new Map<Study, number>();
  for (const [id, own] of groupBy(headers, ({ study }) => study)) {
    const study = id === undefined ? null : readStudy(store, id);
    if (study !== null) studies.set(study, own.length);
  }
  const folded = new Set(flags.all ? [] : [...studies.keys()].map(({ id }) => id));
  const runs = headers
    .filter(({ study }) => !folded.has(study ?? ""))
    .map((header) => store.read(header));
  const places = placesOf(runs);
  if (flags.json) {
    return printJson({
      runs: runs.map((run) => ({ ...runJson(run), place: places.get(run) ?? null })),
      studies: [...studies].map(([{ id, kind, template }, count]) => {
        const { solver, createdAt, note, problem } = template;
        return { id, kind, problem: problem.name, solver, createdAt, note, runs: count };
      }),
    });
  }
  if (flags.csv) return print((await import("../../views/csv.ts")).runsCsv(runs, places));
  if (headers.length === 0)
    return say(`No runs in ${store.folder} yet. Start one with \`seedbed run\`.`);
  return print((await import("../../views/list-table.ts")).renderList(runs, places, studies));
}
