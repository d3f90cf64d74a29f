/** The user's files that a generator, a scorer or a tester opens, beside those that its command names. */

import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Files } from "../model/task.ts";
import { isSearchedUpward } from "../programs/snapshots/late-files.ts";
import { UserFiles } from "../programs/snapshots/user-files.ts";
import type { Store } from "../store/store.ts";
import { isFile, isInside, pathFrom } from "../system/files/folders.ts";
import { hashOfFile, stampOf } from "../system/files/hash.ts";
import type { JobSlot } from "../system/job-slot.ts";
import type { FileUse } from "../system/processes/watcher.ts";

export class ToolFiles {
  private readonly root: string;
  private readonly users: UserFiles;
  private readonly hashes = new Map<string, { stamp: string; hash: string }>();

  constructor(root: string, store: Store) {
    this.root = root;
    this.users = new UserFiles(root, store);
  }

  /** What one call has read, or has tried to. `copyRoot` is set if it ran in a copy of the root. */
  openedIn(use: FileUse | undefined, slot: JobSlot, copyRoot?: string): Files {
    const files: Files = {};
    for (const opened of use?.read ?? []) {
      const own = this.users.pathOf(opened);
      const path =
        copyRoot && isInside(copyRoot, own) ? join(this.root, relative(copyRoot, own)) : own;
      if (this.users.ownerOf(path) !== "user" || slot.scratch.written.has(own)) continue;
      const isAbsent = isInside(this.root, path) && !existsSync(path) && !isSearchedUpward(path);
      if (isAbsent || isFile(path)) files[pathFrom(this.root, path)] = this.hashOf(path);
    }
    return files;
  }

  /** The same names, with the hashes that they have now. */
  present(files: Files): Files {
    return Object.fromEntries(
      Object.keys(files).map((name) => [name, this.hashOf(resolve(this.root, name))]),
    );
  }

  readonly areCurrent = (files: Files): boolean => isDeepStrictEqual(this.present(files), files);

  private hashOf(path: string): string {
    if (!isFile(path)) return "none";
    const stamp = stampOf(path);
    const known = this.hashes.get(path);
    const hash = known?.stamp === stamp ? known.hash : hashOfFile(path);
    this.hashes.set(path, { stamp, hash });
    return hash;
  }
}
