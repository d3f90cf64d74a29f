import { prune } from "../../operations/prune.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { sum } from "../../statistics/scores.ts";
import { formatNumber, plural } from "../../views/format.ts";
import { print, printJson } from "../terminal.ts";

const kilobytes = (bytes: number): string => `${formatNumber(Math.ceil(bytes / 2 ** 10))} KB`;

export default async function pruneCommand(
  options: Typed<"prune">,
  printing: Printing,
): Promise<void> {
  const { dryRun = false } = options;
  const { pruned, otherBytes } = await prune(options);
  if (printing.json) return printJson({ pruned, otherBytes, dryRun });
  const total = kilobytes(otherBytes + sum(pruned.map(({ bytes }) => bytes)));
  const parts = [
    pruned.length > 0 && `the outputs and logs of ${plural(pruned.length, "run")}`,
    otherBytes > 0 && "files that no run needs",
  ].filter((part) => part !== false);
  if (parts.length === 0) return print("There is nothing to delete.\n");
  const details = printing.verbose ? pruned : [];
  return print([
    `${dryRun ? "Would delete" : "Deleted"} ${total}: ${parts.join(", and ")}.\n`,
    ...details.map(({ id, bytes }) => `  run ${id}: ${kilobytes(bytes)}\n`),
  ]);
}
