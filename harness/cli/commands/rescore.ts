import { rescore } from "../../runs/rescore.ts";
import { plural } from "../../views/format.ts";
import { placeOptions } from "../follow.ts";
import type { Flags } from "../options.ts";
import { present } from "../present.ts";
import { openStore, say } from "../terminal.ts";

export default async function rescoreCommand(references: string[], flags: Flags): Promise<void> {
  const results = await rescore({ ...placeOptions(flags), runs: references });
  await present(
    openStore(flags),
    results.map(({ run }) => run),
    flags,
  );
  for (const { run, changed } of results)
    say(`Run ${run.header.id}: ${plural(changed, "result")} changed.`);
}
