import { exclude } from "../../operations/exclude.ts";
import type { Typed } from "../../options/commands.ts";
import { say } from "../terminal.ts";

export default async function excludeCommand(options: Typed<"exclude">): Promise<void> {
  const { undo } = options;
  for (const id of await exclude(options))
    say(`Run ${id} ${undo ? "counts among the bests again" : "no longer counts among the bests"}.`);
}
