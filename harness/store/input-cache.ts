import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "../system/files/atomic.ts";
import { entriesIn } from "../system/files/folders.ts";
import { sha256 } from "../system/files/hash.ts";
import { readIfThere } from "../system/files/read-file.ts";
import { HASH } from "./objects.ts";
import type { Store } from "./store.ts";

const cacheFolder = (store: Store): string => join(store.folder, "inputs");

/** `inputs/VERSION/SEED`: the hash of the input that one version of a generator made for a seed. */
export class InputCache {
  private readonly store: Store;
  private readonly folder: string;

  constructor(store: Store, version: string) {
    this.store = store;
    this.folder = join(cacheFolder(store), version);
  }

  /** Null if the input has to be made again. */
  get(seed: string): Buffer | null {
    const hash = readIfThere(join(this.folder, seed));
    return hash && this.store.objects.find(hash.toString());
  }

  /** The input itself is stored by whoever uses it. */
  set(seed: string, input: Buffer): void {
    replaceFile(join(this.folder, seed), (temporary) => writeFileSync(temporary, sha256(input)));
  }
}

/** The entries that lead to none of these inputs. */
export function unusedCacheEntries(store: Store, needed: ReadonlySet<string>): string[] {
  return entriesIn(cacheFolder(store), "folders", HASH)
    .flatMap((folder) => entriesIn(folder, "files", /^\d+$/))
    .filter((path) => {
      const hash = String(readIfThere(path));
      return HASH.test(hash) && !needed.has(hash);
    });
}
