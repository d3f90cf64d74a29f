import { debug } from "../../operations/debug/index.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { renderDebug } from "../../views/debug.ts";
import { plain } from "../../views/format.ts";
import { interruptibly } from "../follow.ts";
import { print, printJson, releaseWarnings } from "../terminal.ts";

export default async function debugCommand(
  options: Typed<"debug">,
  printing: Printing,
): Promise<void> {
  // Ctrl-C is for gdb.
  if (options.gdb) {
    releaseWarnings();
    process.on("SIGINT", () => {});
    return void (await debug(options));
  }
  const found = await interruptibly((signal) => debug({ ...options, signal }));
  if (printing.json) return printJson(found);
  return print([
    renderDebug(found, printing.verbose),
    printing.log ? `\n${plain(found.log).trimEnd()}\n` : "",
  ]);
}
