import { importRuns } from "../../operations/import.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { presentRuns } from "../present.ts";

export default async function importCommand(
  options: Typed<"import">,
  printing: Printing,
): Promise<void> {
  await presentRuns(await importRuns(options), options, printing);
}
