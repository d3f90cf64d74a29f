import { createHash } from "node:crypto";
import { lstatSync, statSync } from "node:fs";
import { withFile } from "../../model/errors.ts";
import type { Payload } from "./payload.ts";
import { chunksOf, wholeFile } from "./payload.ts";
import { readIfThere } from "./read-file.ts";

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

export function hashOfPayload(payload: Payload): string {
  const hash = createHash("sha256");
  for (const chunk of chunksOf(payload)) hash.update(chunk);
  return hash.digest("hex");
}

export function hashOfFile(path: string): string {
  return withFile("read", path, () => hashOfPayload(wholeFile(path)));
}

/** A small file's hash, or "none" if it cannot be read. */
export function hashIfThere(path: string): string {
  const bytes = readIfThere(path);
  return bytes === null ? "none" : sha256(bytes);
}

/** A text that changes whenever the file does. It costs much less than a hash. */
export function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats === undefined ? "none" : `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

/** Whether a file is as it was at that time. Its date of change tells, which neither a move nor a program can set back. */
export function isUnchangedSince(path: string, timeMs: number): boolean {
  return [lstatSync(path), statSync(path)].every(({ ctimeMs }) => ctimeMs <= timeMs + 1);
}
