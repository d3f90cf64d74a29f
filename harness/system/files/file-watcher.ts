import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { namesIn } from "./folders.ts";
import { hashIfThere, stampOf } from "./hash.ts";

const POLL_MS = 100;

/**
 * Notices when files get other contents. It polls, because change events do not arrive from a Windows
 * drive under WSL, and an editor that saves by renaming ends a watch on the file.
 */
export class FileWatcher {
  private readonly files = new Map<string, { stamp: string; contents: string }>();

  private readonly folders = new Map<
    string,
    { known: Set<string>; isWanted(name: string): boolean }
  >();

  get paths(): string[] {
    return [...this.files.keys()];
  }

  /** A file that is watched already keeps its first contents. It need not exist. */
  add(paths: readonly string[]): void {
    for (const path of paths)
      if (!this.files.has(path))
        this.files.set(path, { stamp: stampOf(path), contents: hashIfThere(path) });
  }

  /** Also notices a new file in these folders, if its name is one that `isWanted`. */
  addFolders(folders: readonly string[], isWanted: (name: string) => boolean): void {
    for (const folder of folders)
      this.folders.set(folder, { known: new Set(namesIn(folder)), isWanted });
  }

  /** The files that have changed, once none is being written any more. None if the signal aborts first. */
  async changes(signal: AbortSignal): Promise<string[]> {
    const touched = new Set<string>();
    while (!signal.aborted) {
      await sleep(POLL_MS);
      for (const [folder, { known, isWanted }] of this.folders)
        for (const path of namesIn(folder)
          .filter((name) => isWanted(name) && !known.has(name))
          .map((name) => join(folder, name)))
          if (!this.files.has(path)) this.files.set(path, { stamp: "none", contents: "none" });
      const moving = [...this.files].filter(([path, { stamp }]) => stampOf(path) !== stamp);
      for (const [path, file] of moving) {
        file.stamp = stampOf(path);
        touched.add(path);
      }
      if (moving.length > 0) continue;
      const changed = [...touched].filter(
        (path) => hashIfThere(path) !== this.files.get(path)?.contents,
      );
      if (changed.length > 0) return changed;
      touched.clear();
    }
    return [];
  }
}
