/** Asks make what it would run. */

import { existsSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { pathFrom } from "../../../system/files/folders.ts";
import { captureNow } from "../../../system/processes/capture.ts";
import type { PlacedCommand } from "../shell-words.ts";
import { commandsInScript } from "../shell-words.ts";
import { SourceFolder } from "../source-folder.ts";
import type { TrialCopy } from "../trial-copy.ts";
import { inTrialCopy } from "../trial-copy.ts";

const DRY_RUN = ["--dry-run", "--always-make", "--print-directory", "--jobs=1"];
const FOLDER_LINE = /^\S+: (Entering|Leaving) directory .(.*)'$/m;
/** In make's data base: a target that has a rule, and is no pattern. */
const GOAL = /(?<!# Not a target:\n)^[^#\s.%:=][^\s%:=]*(?=:(?!=))/gm;

function dryRun({ command, folder }: PlacedCommand, copy: TrialCopy): PlacedCommand[] {
  const { stdout } = captureNow([...command.map(copy.toCopy), ...DRY_RUN], copy.toCopy(folder));
  const pieces = copy.toReal(stdout).split(FOLDER_LINE);
  const folders = [folder];
  const commands: PlacedCommand[] = [];
  for (let at = 1; at < pieces.length; at += 3) {
    if (pieces[at] === "Entering") folders.unshift(resolve(pieces[at + 1]));
    else folders.shift();
    commands.push(...commandsInScript(pieces[at + 2], folders[0]));
  }
  return commands;
}

/** In place of `make`, the commands that it would run. */
export function withMakeExpanded(call: PlacedCommand, root: string): PlacedCommand[] {
  if (!/^g?make$/.test(basename(call.command[0]))) return [call];
  // A folder such as build/ is copied only if make is sent there.
  const named = [call.folder, ...call.command.filter((_, at) => call.command[at - 1] === "-C")]
    .map((path) => pathFrom(root, resolve(call.folder, path)) || ".")
    .filter((path) => !path.startsWith("..") && existsSync(resolve(root, path)));
  return inTrialCopy(new SourceFolder(root, [".", ...named]), (copy) => dryRun(call, copy));
}

/** What each goal of a Makefile would run. `make` is the command without a goal. */
export function goalsOf(
  folder: SourceFolder,
  make: readonly string[],
): Map<string, PlacedCommand[]> {
  const root = resolve(folder.root);
  return inTrialCopy(folder, (copy) => {
    // Even a dry run runs a line that has `$(MAKE)` or starts with `+`, and that may submit the solver.
    for (const file of folder.matching(/[Mm]akefile$|\.mk$/)) {
      const text = folder.text(file).replace(/\$[({]MAKE[)}]/g, "make");
      writeFileSync(copy.toCopy(resolve(root, file)), text.replace(/(?<=(^\t|;)[ \t@-]*)\+/gm, ""));
    }
    const { stdout } = captureNow([...make, "--question", "--print-data-base"], copy.toCopy(root));
    const goals = stdout.slice(stdout.indexOf("\n# Files\n")).match(GOAL) ?? [];
    return new Map(
      goals
        .map(copy.toReal)
        .sort()
        .map((goal) => [goal, dryRun({ command: [...make, goal], folder: root }, copy)]),
    );
  });
}
