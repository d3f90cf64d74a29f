import { findCase, readCase } from "../../runs/stored-case.ts";
import { chunksOf, textOf } from "../../store/payload.ts";
import { findRun } from "../../store/references.ts";
import { caseJson } from "../../views/json.ts";
import type { Flags } from "../options.ts";
import { openStore, printJson, write } from "../terminal.ts";

export default async function outputCommand(
  reference: string,
  seed: string,
  flags: Flags & { log?: boolean },
): Promise<void> {
  const store = openStore(flags);
  const run = findRun(store, reference, flags.problem);
  const part = flags.log ? "log" : "output";
  const payload = readCase(store, run, seed, part);
  if (flags.json) {
    const record = caseJson(findCase(run, seed));
    return printJson({ run: run.header.id, ...record, [part]: textOf(payload) });
  }
  for (const chunk of chunksOf(payload)) await write(chunk);
}
