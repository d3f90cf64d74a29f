import { randomBytes } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { withFile } from "../errors.ts";

/** Makes a file by way of a temporary one, so that a reader sees the old or the new, whole. */
export function replaceFile(path: string, fill: (temporary: string) => void): void {
  const temporary = `${path}.${randomBytes(4).toString("hex")}.tmp`;
  withFile("write", path, () => {
    mkdirSync(dirname(path), { recursive: true });
    try {
      fill(temporary);
      renameSync(temporary, path);
    } catch (error) {
      rmSync(temporary, { force: true });
      throw error;
    }
  });
}

/** Replaces a file, with its bytes on the disk before it takes the name. */
export function writeDurably(path: string, data: string | Uint8Array): void {
  replaceFile(path, (temporary) => writeFileSync(temporary, data, { flush: true }));
}
