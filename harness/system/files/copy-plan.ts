import { basename, dirname } from "node:path";
import { isInside } from "./folders.ts";

/** A file whose bytes do not come from the folder. */
export interface FrozenFile {
  read(): Buffer;
  isExecutable: boolean;
}

/** All paths are absolute, and are those of the originals. */
export interface CopyOptions {
  /** The program's own folder, if that is below the top. */
  root?: string;
  /** Whether a path is never copied. */
  isLeftOut(path: string): boolean;
  frozen?: ReadonlyMap<string, FrozenFile>;
  /** Folders that the copy has, even if they are gone. */
  folders?: readonly string[];
  /** Paths that are likely to be used. */
  named?: readonly string[];
  /** The names of folders that a program fills to start sooner the next time. They start empty, and are never cleaned. */
  cacheFolders?: readonly string[];
  /** The same, but they start as copies. */
  buildFolders?: readonly string[];
}

/** What the private copies of one folder hold. What one of them finds to be needed, all get. */
export class CopyPlan {
  readonly top: string;
  readonly frozen: ReadonlyMap<string, FrozenFile>;
  readonly buildFolders: readonly string[];
  /** The folders that a copy must have, each with the names that it must have there. */
  readonly folders = new Map<string, Set<string>>();
  /** What is copied, whatever its size. */
  readonly wanted = new Set<string>();
  readonly root: string;
  private readonly options: CopyOptions;
  private readonly cacheFolders: readonly string[];

  constructor(top: string, options: CopyOptions) {
    this.top = top;
    this.frozen = options.frozen ?? new Map();
    this.root = options.root ?? top;
    this.options = options;
    this.cacheFolders = options.cacheFolders ?? [];
    this.buildFolders = options.buildFolders ?? [];
    const folders = [top, this.root, ...(options.folders ?? [])];
    for (const folder of folders) this.folders.set(folder, new Set());
    for (const path of [...folders, ...this.frozen.keys()].flatMap((each) => this.wayTo(each))) {
      this.wanted.add(path);
      const names = this.folders.get(dirname(path)) ?? new Set();
      this.folders.set(dirname(path), names.add(basename(path)));
    }
    for (const path of options.named?.flatMap((each) => this.wayTo(each)) ?? [])
      this.wanted.add(path);
  }

  isCache(name: string): boolean {
    return this.cacheFolders.includes(name) || this.buildFolders.includes(name);
  }

  /** A cache belongs to the user's present sources, not to the frozen ones. */
  isLeftOut(path: string): boolean {
    if (this.cacheFolders.includes(basename(path))) return true;
    return !this.wanted.has(path) && this.options.isLeftOut(path);
  }

  isInRoot(path: string): boolean {
    return isInside(this.root, path);
  }

  /** A path and the folders above it, up to the top but without that. */
  private wayTo(path: string): string[] {
    return path === this.top || path === dirname(path) ? [] : [path, ...this.wayTo(dirname(path))];
  }
}
