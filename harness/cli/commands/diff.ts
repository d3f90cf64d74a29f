import { diff } from "../../operations/diff.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { renderDiff } from "../../views/diff.ts";
import { isInteractive, print, printJson } from "../terminal.ts";

export default async function diffCommand(
  options: Typed<"diff">,
  printing: Printing,
): Promise<void> {
  const found = await diff(options);
  return printing.json ? printJson(found) : print(renderDiff(found, isInteractive(process.stdout)));
}
