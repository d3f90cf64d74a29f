import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { UsageError, withFile } from "../errors.ts";
import { replaceFile, writeDurably } from "./atomic.ts";
import type { Files } from "./format.ts";

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

/** Files kept by the hash of their bytes, so that a thousand runs of one solver store it once. */
export class Objects {
  private readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  path(hash: string): string {
    if (!/^[0-9a-f]{64}$/.test(hash)) throw new UsageError(`"${hash}" is no SHA-256 hash`);
    return join(this.folder, hash);
  }

  has(hash: string): boolean {
    return existsSync(this.path(hash));
  }

  put(data: string | Uint8Array): string {
    const hash = sha256(data);
    if (!this.has(hash)) writeDurably(this.path(hash), data);
    return hash;
  }

  /**
   * Keeps an input, and returns its file. Inputs are many and can be made again, so they are not
   * flushed to the disk; one that a power cut left short is written anew.
   */
  putInput(data: Buffer, hash: string): string {
    const path = this.path(hash);
    if (statSync(path, { throwIfNoEntry: false })?.size !== data.length) {
      replaceFile(path, (temporary) => writeFileSync(temporary, data, { mode: 0o444 }));
    }
    return path;
  }

  get(hash: string): Buffer {
    const path = this.path(hash);
    const data = withFile("read", path, () => readFileSync(path));
    if (sha256(data) !== hash) throw new UsageError(`${path} was changed after it was stored`);
    return data;
  }

  /** Writes files out under a folder. */
  restore(files: Files, folder: string): void {
    for (const [name, hash] of Object.entries(files)) {
      const path = resolve(folder, name);
      if (relative(folder, path).split(sep)[0] === "..") {
        throw new UsageError(`the stored file "${name}" lies outside its folder`);
      }
      withFile("write", path, () => {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, this.get(hash));
      });
    }
  }
}
