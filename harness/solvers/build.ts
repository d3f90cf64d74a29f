import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { causeOf, UsageError } from "../errors.ts";
import { LogBuffer } from "../execution/log-buffer.ts";
import type { Command } from "../store/format.ts";
import { quote } from "../views/quote.ts";

const ENDINGS = process.platform === "win32" ? ["", ".exe"] : [""];

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Where a command's program is: by its path from `folder`, or on the PATH. */
export function findProgram(name: string, folder: string): string | undefined {
  const folders = /[\\/]/.test(name) ? [folder] : (process.env.PATH ?? "").split(delimiter);
  return folders
    .flatMap((each) => ENDINGS.map((ending) => resolve(folder, each, name + ending)))
    .find(isExecutable);
}

/** Refuses a command that cannot start, before it fails on every case. */
export function checkProgram([name]: Command, folder: string): void {
  if (name.includes("{") || findProgram(name, folder) !== undefined) return;
  const exists = statSync(resolve(folder, name), { throwIfNoEntry: false })?.isFile();
  let remedy = /[\\/]/.test(name) ? `there is no such file in ${folder}` : "it is not on the PATH";
  if (exists) remedy = /[\\/]/.test(name) ? "it is not executable" : `write it as "./${name}"`;
  else if (/\s/.test(name)) remedy = "give the program and each argument as an item of its own";
  throw new UsageError(`cannot run "${name}": ${remedy}`);
}

/** Runs one build step. A failure carries the compiler's own words. */
export async function build(command: Command, folder: string): Promise<void> {
  checkProgram(command, folder);
  const words = new LogBuffer();
  const child = spawn(command[0], command.slice(1), {
    cwd: folder,
    stdio: ["ignore", "pipe", "pipe"],
  });
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (chunk: Buffer) => words.add(chunk));
  const [code, signal] = await once(child, "close").catch((error: unknown) => {
    throw new UsageError(`cannot run ${quote(command)} in ${folder}: ${causeOf(error)}`);
  });
  if (code === 0) return;
  const how = signal === null ? `exit code ${code}` : `signal ${signal}`;
  throw new UsageError(
    `the build failed with ${how}: ${quote(command)}\n${words.bytes()}`.trimEnd(),
  );
}
