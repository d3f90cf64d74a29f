import { exclude } from "../../operations/exclude.ts";
import type { Typed } from "../../options/commands.ts";
import { someOf } from "../../views/format.ts";
import { say } from "../terminal.ts";

export default async function excludeCommand(options: Typed<"exclude">): Promise<void> {
  const ids = await exclude(options);
  const state = options.undo ? "back in" : "taken out of";
  say(
    `${ids.length === 1 ? "Run" : "Runs"} ${someOf(ids)}: ${state} the ranks and the best scores.`,
  );
}
