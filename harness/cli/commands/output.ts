import { output } from "../../operations/output.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { chunksOf, textOf } from "../../system/files/payload.ts";
import { printJson, write } from "../terminal.ts";

export default async function outputCommand(
  options: Typed<"output">,
  printing: Printing,
): Promise<void> {
  const { log, received } = options;
  const { run, result, payload } = await output(options);
  if (printing.json)
    return printJson({
      run,
      ...result,
      [received ? "received" : log ? "log" : "output"]: textOf(payload),
    });
  for (const chunk of chunksOf(payload)) await write(chunk);
}
