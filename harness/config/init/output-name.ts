import { existsSync } from "node:fs";
import type { SourceFolder } from "../../programs/languages/source-folder.ts";

/** The first of `names` that a build may write: it is free, or an earlier build made it. Else the last, with a number. */
export function outputName(folder: SourceFolder, names: readonly string[]): string {
  const canWrite = (name: string): boolean =>
    !existsSync(folder.pathOf(name)) || folder.text(name).includes("\0");
  let name = names.find(canWrite);
  for (let number = 2; name === undefined; number++)
    name = [`${names.at(-1)}${number}`].find(canWrite);
  return name;
}
