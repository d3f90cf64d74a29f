import { source } from "../../operations/source.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { plain } from "../../views/format.ts";
import { print, printJson } from "../terminal.ts";

export default async function sourceCommand(
  options: Typed<"source">,
  printing: Printing,
): Promise<void> {
  const restored = await source(options);
  if (printing.json) return printJson(restored);
  return print(restored.files.map((file) => `${plain(file)}\n`));
}
