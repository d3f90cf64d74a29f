import { once } from "node:events";
import { plain } from "../views/format.ts";

const BATCH_CHARACTERS = 1 << 16;

/** Whether a stream may be given colour and redrawn. */
export function isInteractive(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

let printed = false;

/** Whether stdout has had any of a result. */
export const hasPrinted = (): boolean => printed;

export async function write(data: string | Buffer): Promise<void> {
  printed = true;
  if (!process.stdout.write(data)) await once(process.stdout, "drain");
}

/** Writes a result to stdout, no faster than it is read. */
export async function print(pieces: string | Iterable<string>): Promise<void> {
  let batch = "";
  for (const piece of typeof pieces === "string" ? [pieces] : pieces) {
    batch += piece;
    if (batch.length < BATCH_CHARACTERS) continue;
    await write(batch);
    batch = "";
  }
  await write(batch);
}

export function printJson(value: unknown): Promise<void> {
  return print(`${JSON.stringify(value, null, 2)}\n`);
}

const warned = new Set<string>();
/** Warnings wait here for the end of the command, so that its answer comes first. */
let held: string[] | null = [];

export function say(text: string): void {
  process.stderr.write(`${plain(text)}\n`);
}

/** Each warning is given once. */
export function warn(text: string): void {
  if (warned.has(text)) return;
  warned.add(text);
  if (held === null) say(`warning: ${text}`);
  else held.push(text);
}

/** Gives the warnings so far, and later ones at once. Work that takes long calls this before it starts. */
export function releaseWarnings(): void {
  for (const text of held ?? []) say(`warning: ${text}`);
  held = null;
}

export function forgetWarnings(): void {
  warned.clear();
}
