import { parseCount } from "../../config/units.ts";
import { at } from "../../errors.ts";
import { prune } from "../../runs/upkeep.ts";
import { sum } from "../../statistics/scores.ts";
import { formatNumber, plural } from "../../views/format.ts";
import type { Flags } from "../options.ts";
import { openStore, print, printJson } from "../terminal.ts";

export default async function pruneCommand(
  runs: string[],
  flags: Flags & { keep?: string; dryRun?: boolean },
): Promise<void> {
  const { problem, dryRun, keep: given } = flags;
  const keep =
    given === undefined ? undefined : given === "0" ? 0 : at("--keep", () => parseCount(given));
  const pruned = prune(openStore(flags), { runs, keep, problem, dryRun });
  if (flags.json) return printJson({ pruned, dryRun: dryRun ?? false });
  const size = formatNumber(Math.round(sum(pruned.map(({ bytes }) => bytes)) / 2 ** 10));
  return print(
    `${dryRun ? "Would delete" : "Deleted"} the outputs and logs of ${plural(pruned.length, "run")} (${size} KB).\n`,
  );
}
