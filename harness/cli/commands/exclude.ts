import { exclude } from "../../runs/upkeep.ts";
import { findRuns } from "../../store/references.ts";
import type { Flags } from "../options.ts";
import { openStore, say } from "../terminal.ts";

export default async function excludeCommand(
  references: string[],
  flags: Flags & { undo?: boolean },
): Promise<void> {
  const store = openStore(flags);
  for (const { header } of findRuns(store, references, flags.problem)) {
    exclude(store, header.id, !flags.undo);
    say(
      `Run ${header.id} ${flags.undo ? "counts among the bests again" : "no longer counts among the bests"}.`,
    );
  }
}
