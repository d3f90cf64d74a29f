import { importRuns } from "../../operations/import.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { plural } from "../../views/format.ts";
import { presentRuns } from "../present.ts";

export default async function importCommand(
  options: Typed<"import">,
  printing: Printing,
): Promise<void> {
  const runs = await importRuns(options);
  await presentRuns(runs, options, printing, {
    answer: [`Imported ${plural(runs.length, "run")}`],
  });
}
