import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { withFile } from "../../model/errors.ts";
import type { FileSet, Files } from "../../model/task.ts";
import type { Objects } from "../../store/objects.ts";
import { pathFrom } from "../../system/files/folders.ts";
import { sha256 } from "../../system/files/hash.ts";
import { isMarkedExecutable } from "../find-files.ts";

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
    return this.addNamed(Object.fromEntries(paths.map((path) => [pathFrom(root, path), path])));
  }

  /** Reads files, whose paths are given by their names. */
  addNamed(paths: Readonly<Record<string, string>> = {}): Files {
    const read = (path: string): Buffer => withFile("read", path, () => readFileSync(path));
    return Object.fromEntries(
      Object.entries(paths).map(([name, path]) => [name, this.add(read(path))]),
    );
  }

  addFileSet(paths: readonly string[], root: string): FileSet {
    const executables = paths.filter(isMarkedExecutable).map((path) => pathFrom(root, path));
    return { files: this.addFiles(paths, root), executables };
  }

  /** Reads source files. They are named from the nearest folder, `start` or above, that holds them all. */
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
