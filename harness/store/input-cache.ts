import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Files } from "../model/task.ts";
import { replaceFile } from "../system/files/atomic.ts";
import { entriesIn } from "../system/files/folders.ts";
import { sha256 } from "../system/files/hash.ts";
import { readIfThere } from "../system/files/read-file.ts";
import { HASH } from "./objects.ts";
import type { Store } from "./store.ts";

const cacheFolder = (store: Store): string => join(store.folder, "inputs");

/** `inputs/VERSION/SEED`: the hash of the input that a generator made for a seed, and on a second line the files that it opened. */
export class InputCache {
  private readonly store: Store;
  private readonly folder: string;

  constructor(store: Store, version: string) {
    this.store = store;
    this.folder = join(cacheFolder(store), version);
  }

  /** Null if the input has to be made again. `isCurrent` is asked about those files. */
  get(seed: string, isCurrent: (files: Files) => boolean): Buffer | null {
    const [hash, files] = String(readIfThere(join(this.folder, seed))).split("\n");
    try {
      return isCurrent(JSON.parse(files)) ? this.store.objects.find(hash) : null;
    } catch {
      return null;
    }
  }

  /** The input itself is stored by whoever uses it. */
  set(seed: string, input: Buffer, files: Files): void {
    const text = `${sha256(input)}\n${JSON.stringify(files)}`;
    replaceFile(join(this.folder, seed), (temporary) => writeFileSync(temporary, text));
  }
}

/** The entries that lead to none of these inputs. */
export function unusedCacheEntries(store: Store, needed: ReadonlySet<string>): string[] {
  return entriesIn(cacheFolder(store), "folders", HASH)
    .flatMap((folder) => entriesIn(folder, "files", /^\d+$/))
    .filter((path) => {
      const [hash] = String(readIfThere(path)).split("\n");
      return HASH.test(hash) && !needed.has(hash);
    });
}
