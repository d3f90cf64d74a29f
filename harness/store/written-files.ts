/** Remembers the files that seedbed writes for the user, so that it never replaces any other. */

import { appendFileSync, existsSync, lstatSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UsageError, withFile } from "../model/errors.ts";
import { replaceFile } from "../system/files/atomic.ts";
import { isFile, pathFrom, realPath, remove } from "../system/files/folders.ts";
import { hashOfFile, sha256, stampOf } from "../system/files/hash.ts";
import { readIfThere } from "../system/files/read-file.ts";
import type { Store } from "./store.ts";

/** What a file is for. A file of one kind is never replaced by one of another. */
export type FileKind = "bundle" | "report" | "input" | "source" | "output";

const isThere = (path: string): boolean =>
  withFile("write", path, () => lstatSync(path, { throwIfNoEntry: false })) !== undefined;

interface List {
  file: string;
  /** That of the file when it was read. */
  stamp: string;
  lines: Set<string>;
}

/** `written/HASH`: for one kind of file in one folder, a line with the hash and the name of each. */
export class WrittenFiles {
  private readonly store: Store;
  private readonly kind: FileKind;
  /** By folder. */
  private readonly lists = new Map<string, List>();

  constructor(store: Store, kind: FileKind) {
    this.store = store;
    this.kind = kind;
  }

  /** Whether something is at the path that seedbed did not write, or that was changed since. */
  isForeign(path: string): boolean {
    if (!isThere(path)) return false;
    if (!isFile(path)) return true;
    const line = `${hashOfFile(path)} ${basename(path)}`;
    const { file, stamp, lines } = this.listOf(dirname(path));
    if (lines.has(line)) return false;
    // Another command may have written it meanwhile.
    if (isFile(file) && stampOf(file) !== stamp) this.lists.delete(dirname(path));
    return !this.listOf(dirname(path)).lines.has(line);
  }

  /** Throws unless the path may be written. `hash` is that of the new bytes, if they are known. */
  check(path: string, force = false, hash?: string): void {
    if (existsSync(path) && !statSync(path).isFile())
      throw new UsageError(`cannot write ${path}: it is a folder or a device, not a file`);
    if (force || !this.isForeign(path)) return;
    if (hash !== undefined && isFile(path) && hashOfFile(path) === hash) return;
    throw new UsageError(
      `${path} exists, and seedbed did not write it, or it was edited since. Choose another --out, or add --force to replace it`,
    );
  }

  /** Checks the path, and writes the file that it leads to. A file that is there keeps its mode. */
  write(path: string, data: string | Buffer, force?: boolean, newMode?: number): void {
    const hash = sha256(data);
    if (isFile(path) && hashOfFile(path) === hash) return;
    this.check(path, force);
    this.add(path, hash);
    const mode = statSync(path, { throwIfNoEntry: false })?.mode ?? newMode;
    replaceFile(isThere(path) ? realPath(path) : path, (temporary) =>
      writeFileSync(temporary, data, { mode }),
    );
  }

  /** Call it before the file is written, so that a command which is killed leaves no unlisted file. */
  add(path: string, hash: string): void {
    const { file, lines } = this.listOf(dirname(path));
    const line = `${hash} ${basename(path)}`;
    try {
      if (lines.size === 0) {
        this.store.prepare();
        mkdirSync(dirname(file), { recursive: true });
      }
      appendFileSync(file, `${line}\n`);
      lines.add(line);
    } catch {
      // The results folder may be read-only. An unlisted file only needs --force next time.
    }
  }

  /** Call it when a folder's listed files are deleted. */
  forget(folder: string): void {
    const { file, lines } = this.listOf(folder);
    remove(file);
    lines.clear();
  }

  private listOf(folder: string): List {
    let list = this.lists.get(folder);
    if (list === undefined) {
      const name = pathFrom(realPath(this.store.folder), realPath(folder));
      const file = join(this.store.folder, "written", sha256(`${this.kind} ${name}`));
      const stamp = isFile(file) ? stampOf(file) : "none";
      const lines = String(readIfThere(file) ?? "").split("\n");
      list = { file, stamp, lines: new Set(lines.filter(Boolean)) };
      this.lists.set(folder, list);
    }
    return list;
  }
}
