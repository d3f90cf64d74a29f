import { rescore } from "../../operations/rescore.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { plural } from "../../views/format.ts";
import { presentRuns } from "../present.ts";
import { say } from "../terminal.ts";

export default async function rescoreCommand(
  options: Typed<"rescore">,
  printing: Printing,
): Promise<void> {
  const results = await rescore(options);
  await presentRuns(
    results.map(({ run }) => run),
    options,
    printing,
  );
  for (const { run, changed } of results)
    say(`Run ${run.header.id}: ${plural(changed, "result")} changed.`);
}
