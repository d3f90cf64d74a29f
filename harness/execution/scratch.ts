import { mkdirSync, mkdtempSync, readdirSync, rmSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { MachineError, withFile } from "../errors.ts";
import { isAlive, OWNER } from "../store/lock.ts";
import type { Store } from "../store/store.ts";

/** `mkdtemp` adds six characters, after a dot of ours. */
const SUFFIX = 7;
const NEARLY_FULL_BYTES = 1 << 16;

const remove = (path: string): void =>
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });

/** A private folder under `results/tmp/`, made when it is first needed. */
export class Scratch {
  /** For seedbed's own compiled helper, which outlives the scratch folder. */
  readonly binFolder: string;
  private readonly store: Store;
  private root: string | null = null;
  private made = 0;

  constructor(store: Store) {
    this.store = store;
    this.binFolder = join(store.folder, "bin");
  }

  /** A new, empty folder. */
  folder(): string {
    this.root ??= this.create();
    const path = join(this.root, String(this.made++));
    withFile("create", path, () => mkdirSync(path));
    return path;
  }

  /** A program that could not write its answer is not at fault. */
  checkRoom(): void {
    const { bavail, bsize } = statfsSync(this.store.folder);
    if (bavail * bsize < NEARLY_FULL_BYTES) {
      throw new MachineError(`cannot write in ${this.store.folder}: the disk is full`);
    }
  }

  remove(): void {
    if (this.root !== null) remove(this.root);
    this.root = null;
  }

  /** Also clears away what killed processes left. */
  private create(): string {
    const parent = join(this.store.folder, "tmp");
    this.store.prepare();
    return withFile("create", parent, () => {
      mkdirSync(parent, { recursive: true });
      for (const name of readdirSync(parent))
        if (!isAlive(name.slice(0, -SUFFIX))) remove(join(parent, name));
      return mkdtempSync(join(parent, `${OWNER}.`));
    });
  }
}
