import { prune } from "../../operations/prune.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { sum } from "../../statistics/scores.ts";
import { formatNumber, plural } from "../../views/format.ts";
import { print, printJson } from "../terminal.ts";

const kilobytes = (bytes: number): string => `${formatNumber(Math.round(bytes / 2 ** 10))} KB`;

export default async function pruneCommand(
  options: Typed<"prune">,
  printing: Printing,
): Promise<void> {
  const { dryRun = false } = options;
  const { pruned, otherBytes } = await prune(options);
  if (printing.json) return printJson({ pruned, otherBytes, dryRun });
  const outputs = `the outputs and logs of ${plural(pruned.length, "run")} (${kilobytes(sum(pruned.map(({ bytes }) => bytes)))})`;
  return print(
    `${dryRun ? "Would delete" : "Deleted"} ${outputs}, and ${kilobytes(otherBytes)} that nothing needs.\n`,
  );
}
