import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { UsageError, withFile } from "../model/errors.ts";
import type { Files } from "../model/task.ts";
import { replaceFile, TEMPORARY_ENDING, writeDurably } from "../system/files/atomic.ts";
import { Claims } from "../system/files/claims.ts";
import { entriesIn, isRealFolder } from "../system/files/folders.ts";
import { hashOfFile, sha256 } from "../system/files/hash.ts";
import { readIfThere } from "../system/files/read-file.ts";

export const HASH = /^[0-9a-f]{64}$/;
const HALF_WRITTEN = new RegExp(`^[0-9a-f]{64}${TEMPORARY_ENDING}$`);
const WAIT_MS = 50;
const MAX_WAITS = 1200;

/** Where a stored file belongs under a folder. */
export function pathIn(folder: string, name: string): string {
  if (relative(folder, resolve(folder, name)).split(sep)[0] === "..")
    throw new UsageError(`the stored file "${name}" lies outside its folder`);
  return isAbsolute(name) ? name : join(folder, name);
}

/** Files kept by the hash of their bytes, so that a thousand runs of one solver store it once. */
export class Objects {
  private readonly folder: string;
  private readonly warn: (text: string) => void;
  private readonly claimsFolder: string;
  private writerClaim: string | null = null;

  constructor(results: string, warn: (text: string) => void) {
    this.folder = join(results, "objects");
    this.claimsFolder = join(results, "locks");
    this.warn = warn;
  }

  path(hash: string): string {
    if (!HASH.test(hash)) throw new UsageError(`"${hash}" is not a SHA-256 hash`);
    return join(this.folder, hash);
  }

  has(hash: string): boolean {
    return HASH.test(hash) && existsSync(this.path(hash));
  }

  /** Stores some bytes for this user alone, since their original may be private, and returns their hash. A damaged copy is replaced. */
  put(data: string | Uint8Array): string {
    const hash = sha256(data);
    if (!this.holds(hash, data)) writeDurably(this.path(hash), data, 0o600);
    return hash;
  }

  /** The same for an input; returns its file. Inputs can be made again, so they are not flushed. */
  putInput(data: Buffer, hash: string): string {
    const path = this.path(hash);
    if (!this.holds(hash, data)) {
      replaceFile(path, (temporary) => writeFileSync(temporary, data, { mode: 0o400 }));
    }
    return path;
  }

  /** The bytes, or null if the file is missing or damaged. */
  find(hash: string): Buffer | null {
    const data = HASH.test(hash) ? readIfThere(this.path(hash)) : null;
    return data !== null && sha256(data) === hash ? data : null;
  }

  get(hash: string): Buffer {
    const data = this.find(hash);
    if (data !== null) return data;
    throw new UsageError(`${this.describeLoss(hash)}. To repair it, run the same solver again`);
  }

  describeLoss(hash: string): string {
    return `${this.path(hash)} is ${this.has(hash) ? "damaged" : "missing"}`;
  }

  /** Replaces lost objects with the files under `root` that still have the same bytes. */
  repairFrom(files: Files, root: string): void {
    for (const [name, hash] of Object.entries(files)) {
      const original = this.find(hash) === null ? readIfThere(resolve(root, name)) : null;
      if (original !== null && sha256(original) === hash) this.put(original);
    }
  }

  /** Writes files out under a folder. */
  restore(files: Files, folder: string): void {
    for (const [name, hash] of Object.entries(files)) {
      const path = pathIn(folder, name);
      withFile("write", path, () => {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, this.get(hash));
      });
    }
  }

  /** The paths of the objects that are not in `needed`, and of those that were left half written. */
  others(needed: ReadonlySet<string>): string[] {
    const unneeded = entriesIn(this.folder, "files", HASH).filter(
      (path) => !needed.has(basename(path)) && hashOfFile(path) === basename(path),
    );
    return [...unneeded, ...entriesIn(this.folder, "files", HALF_WRITTEN)];
  }

  /** Whether seedbed has ever stored an object here. */
  wereStored(): boolean {
    return isRealFolder(this.claimsFolder) && entriesIn(this.folder, "files", HASH).length > 0;
  }

  /**
   * An object is stored before the run or case that refers to it. So a process that stores objects
   * leaves a claim until `release`, and `whileUnused` does nothing as long as there is such a claim.
   */
  claim(): void {
    if (this.writerClaim !== null) return;
    this.writerClaim = this.claims("writer").add();
    const pause = new Int32Array(new SharedArrayBuffer(4));
    for (let waits = 0; waits < MAX_WAITS && this.claims("prune").live().length > 0; waits++) {
      Atomics.wait(pause, 0, 0, WAIT_MS);
    }
  }

  release(): void {
    if (this.writerClaim !== null) this.claims("writer").remove(this.writerClaim);
    this.writerClaim = null;
  }

  /** Does some work while no other process can store objects. False if one is storing them now. */
  whileUnused(work: () => void): boolean {
    const [pruners, writers] = [this.claims("prune"), this.claims("writer")];
    const own = pruners.add();
    try {
      for (const claims of [pruners, writers]) claims.removeDead();
      const unused = writers.live().every((name) => name === this.writerClaim);
      if (unused) work();
      return unused;
    } finally {
      pruners.remove(own);
    }
  }

  private claims(kind: "writer" | "prune"): Claims {
    withFile("create", this.claimsFolder, () => mkdirSync(this.claimsFolder, { recursive: true }));
    return new Claims(this.claimsFolder, kind);
  }

  private holds(hash: string, data: string | Uint8Array): boolean {
    this.claim();
    const stored = readIfThere(this.path(hash));
    if (stored === null) return false;
    if (stored.equals(typeof data === "string" ? Buffer.from(data) : data)) return true;
    this.warn(`${this.path(hash)} was damaged, and has been written again.`);
    return false;
  }
}
