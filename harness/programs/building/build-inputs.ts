/** What a build step has used, in a form that tells later whether any of it has changed. */

import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Files } from "../../model/task.ts";
import { isFile } from "../../system/files/folders.ts";
import { hashIfThere, isUnchangedSince, sha256, stampOf } from "../../system/files/hash.ts";
import { childEnvironment } from "../../system/processes/environment.ts";
import type { FileUse } from "../../system/processes/watcher.ts";
import type { Variables } from "../languages/solver-code.ts";
import type { UserFiles } from "../snapshots/user-files.ts";

/** Variables that differ between two terminals, and that no build goes by. */
const OF_THE_TERMINAL =
  /^(_|OLDPWD|PWD|SHLVL|COLUMNS|LINES|WINDOWID|GPG_TTY|(TERM|SSH|TMUX|XDG_SESSION|VSCODE|WT|WSL_INTEROP|SEEDBED|npm)(_.*)?)$/;
const NO_REAL_FILE = /^\/(proc|sys|dev)\//;

export interface BuildInputs {
  /** The user's files and folders, by their contents; and all others, by their sizes and dates. */
  own: Files;
  system: Files;
  /** Which of the user's files it has read, and which it has only looked at. */
  read: string[];
  looked: string[];
}

function stateOf(path: string, ofFile: (path: string) => string, isListed = false): string {
  try {
    const stats = statSync(path);
    if (!stats.isDirectory()) return stats.isFile() ? ofFile(path) : "special";
    // An editor's hidden files come and go.
    const names = isListed ? readdirSync(path).filter((name) => !name.startsWith(".")) : [];
    return `folder ${sha256(names.sort().join("/"))}`;
  } catch {
    return "none";
  }
}

/** Whether a file is in one of cargo's folders, such as `target/release`. Cargo checks those by itself. */
export function isCargos(path: string): boolean {
  const folder = dirname(path);
  return (
    folder !== path &&
    (existsSync(join(folder, ".rustc_info.json")) ||
      existsSync(join(folder, ".fingerprint")) ||
      isCargos(folder))
  );
}

/** `isProduct` says which of the files the build has made itself. */
export function inputsOf(
  use: FileUse,
  users: UserFiles,
  isProduct: (path: string) => boolean,
): BuildInputs {
  const inputs: BuildInputs = { own: {}, system: {}, read: [], looked: [] };
  for (const opened of new Set([...use.read, ...use.looked])) {
    const path = users.pathOf(opened);
    const owner = users.ownerOf(path);
    if (NO_REAL_FILE.test(path) || isProduct(path)) continue;
    if (owner === "kept" && isCargos(path)) continue;
    if (owner === "other") inputs.system[opened] = stateOf(opened, stampOf);
    else {
      if (owner === "user" && use.read.has(opened)) inputs.read.push(path);
      else if (owner === "user" && isFile(path)) inputs.looked.push(path);
      inputs.own[path] = stateOf(path, hashIfThere, inputs.read.includes(path));
    }
  }
  return inputs;
}

/** The paths whose state is not the recorded one. */
export function changedInputs({ own, system, read }: BuildInputs): string[] {
  const listed = new Set(read);
  return [
    ...Object.keys(own).filter(
      (path) => stateOf(path, hashIfThere, listed.has(path)) !== own[path],
    ),
    ...Object.keys(system).filter((path) => stateOf(path, stampOf) !== system[path]),
  ];
}

/** Whether one of the user's files was saved while the build ran. */
export function wasEditedSince({ own }: BuildInputs, timeMs: number): boolean {
  return Object.keys(own).some((path) => isFile(path) && !isUnchangedSince(path, timeMs));
}

/** A hash of the variables that a build gets. Any of them may change what it makes. */
export function hashOfVariables(given: Variables): string {
  const all = Object.entries({ ...childEnvironment(), ...given });
  return sha256(JSON.stringify(all.filter(([name]) => !OF_THE_TERMINAL.test(name)).sort()));
}
