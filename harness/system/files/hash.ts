import { createHash } from "node:crypto";
import { lstatSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { withFile } from "../../model/errors.ts";
import { isInside } from "./folders.ts";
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

/** When a folder on the way from `root` was last moved, or a link there was made. A new file in it sets both its dates. */
function movedAt(folder: string, root: string): number {
  if (isInside(folder, root) || folder === dirname(folder)) return 0;
  const stats = lstatSync(folder);
  const isMoved = stats.isSymbolicLink() || stats.ctimeMs !== stats.mtimeMs;
  return Math.max(isMoved ? stats.ctimeMs : 0, movedAt(dirname(folder), root));
}

/** When a file last changed, or its path from `root` came to lead to it. */
export function lastChangeOf(path: string, root: string): number {
  return Math.max(lstatSync(path).ctimeMs, statSync(path).ctimeMs, movedAt(dirname(path), root));
}

/** Whether a file is as it was at that time. Its date of change tells, which neither a move nor a program can set back. */
export function isUnchangedSince(path: string, timeMs: number): boolean {
  return lastChangeOf(path, dirname(path)) <= timeMs + 1;
}
