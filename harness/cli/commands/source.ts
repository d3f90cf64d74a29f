import { join } from "node:path";
import { restoreSources } from "../../runs/stored-case.ts";
import { findRun } from "../../store/references.ts";
import { plain } from "../../views/format.ts";
import type { Flags } from "../options.ts";
import { openStore, print, printJson } from "../terminal.ts";

export default async function sourceCommand(
  reference: string,
  flags: Flags & { out: string; force?: boolean },
): Promise<void> {
  const store = openStore(flags);
  const run = findRun(store, reference, flags.problem);
  const files = restoreSources(store, run, flags.out, flags.force).map((name) =>
    join(flags.out, name),
  );
  const { id, solver, params } = run.header;
  if (flags.json) return printJson({ run: id, solver, params, files });
  return print(files.map((file) => `${plain(file)}\n`));
}
