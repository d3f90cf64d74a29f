import { readFileSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { withFile } from "../errors.ts";
import type { Files } from "../store/format.ts";
import { type Objects, sha256 } from "../store/objects.ts";

/** A path from a folder, with forward slashes on every system. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).split(sep).join("/");
}

/** The bytes behind the hashes of a program and its sources, until a run stores them. */
export class Snapshot {
  readonly contents = new Map<string, Buffer>();
  /** Where the source files are. */
  readonly paths: string[] = [];

  add(data: Buffer): string {
    const hash = sha256(data);
    this.contents.set(hash, data);
    return hash;
  }

  /** Reads files, and names them by their paths from `root`. */
  addFiles(paths: readonly string[], root: string): Files {
    const read = (path: string): Buffer => withFile("read", path, () => readFileSync(path));
    return Object.fromEntries(paths.map((path) => [pathFrom(root, path), this.add(read(path))]));
  }

  /** The same, from the nearest folder at or above `start` that holds them all. */
  addSources(paths: readonly string[], start: string = dirname(paths[0])): Files {
    let root = start;
    while (paths.some((path) => pathFrom(root, path).startsWith("../"))) root = dirname(root);
    this.paths.push(...paths);
    return this.addFiles(paths, root);
  }

  save(objects: Objects): void {
    for (const data of this.contents.values()) objects.put(data);
  }
}
