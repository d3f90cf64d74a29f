/**
 * Replaces files by renaming, so that a reader sees the whole old file or the whole new one.
 * write-file-atomic and atomically are not used: on a full disk both rename a half-written file
 * into place and report no error.
 */

import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { withFile } from "../../model/errors.ts";

/** A pattern for what follows a file's name while it is being written. */
export const TEMPORARY_ENDING = String.raw`\.[0-9a-f]{8}\.tmp`;

/** Runs `fill` for a temporary file beside each path, and renames them only if all succeed. */
export function replaceFiles(
  paths: readonly string[],
  fill: (temporary: string, index: number) => void,
): void {
  const temporaries = paths.map((path) => `${path}.${randomBytes(4).toString("hex")}.tmp`);
  try {
    paths.forEach((path, index) => {
      withFile("write", path, () => {
        mkdirSync(dirname(path), { recursive: true });
        fill(temporaries[index], index);
      });
    });
    paths.forEach((path, index) => {
      withFile("write", path, () => renameSync(temporaries[index], path));
    });
  } catch (error) {
    for (const temporary of temporaries.filter(existsSync)) rmSync(temporary);
    throw error;
  }
}

export function replaceFile(path: string, fill: (temporary: string) => void): void {
  replaceFiles([path], fill);
}

/** Replaces a file. The new bytes are on the disk before the file gets its name. */
export function writeDurably(path: string, data: string | Uint8Array, mode?: number): void {
  replaceFile(path, (temporary) => writeFileSync(temporary, data, { flush: true, mode }));
}
