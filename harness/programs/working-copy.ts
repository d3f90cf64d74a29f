import { chmodSync, lstatSync, mkdirSync, realpathSync } from "node:fs";
import { join, posix, relative, resolve } from "node:path";
import { withFile } from "../model/errors.ts";
import type { CommandProgram, FileSet } from "../model/task.ts";
import type { Objects } from "../store/objects.ts";
import type { Store } from "../store/store.ts";
import { CopyPlan } from "../system/files/copy-plan.ts";
import { isFile, pathFrom } from "../system/files/folders.ts";
import { PrivateCopy } from "../system/files/private-copy.ts";
import type { JobSlot } from "../system/job-slot.ts";
import { isMarkedExecutable } from "./find-files.ts";
import { buildFoldersOf, CACHE_FOLDERS } from "./languages/index.ts";

export function levelsUp(path: string): number {
  return (/^(\.\.\/)*/.exec(posix.normalize(path))?.[0].length ?? 0) / "../".length;
}

/** Writes files into the folder `inner` under `top`, and returns that folder. */
export function restoreFiles(set: FileSet, objects: Objects, top: string, inner: string): string {
  const files = Object.entries(set.files).map(([name, hash]) => [posix.join(inner, name), hash]);
  objects.restore(Object.fromEntries(files), top);
  const folder = resolve(top, inner);
  withFile("write", folder, () => {
    mkdirSync(folder, { recursive: true });
    for (const name of set.executables)
      if (Object.hasOwn(set.files, name)) chmodSync(join(folder, name), 0o755);
  });
  return folder;
}

/**
 * The folders in which a program's cases run: for each job slot, a private copy of the user's folder, with the
 * snapshot's files in place of the present ones. If a file or an argument is in a parent folder, that is copied too.
 */
export class WorkingCopies {
  private readonly own: string;
  private readonly plan: CopyPlan;
  private readonly copies = new Map<JobSlot, PrivateCopy>();

  constructor(program: CommandProgram, testerWords: readonly string[], store: Store) {
    const { files, executables, steps } = program;
    const own = store.findFolder(program.root);
    store.objects.repairFrom(files, own);
    const words = steps.flatMap(({ command, folder = "." }) =>
      ["./", ...command]
        .filter((word) => !posix.isAbsolute(word))
        .map((word) => posix.join(folder, word)),
    );
    const up = Math.max(...[...Object.keys(files), ...words, ...testerWords].map(levelsUp));
    const frozen = Object.entries(files).map(([name, hash]) => {
      const file = {
        read: () => store.objects.get(hash),
        isExecutable: executables.includes(name),
      };
      return [resolve(own, name), file] as const;
    });
    this.own = own;
    this.plan = new CopyPlan(resolve(own, "../".repeat(up)), {
      root: own,
      isLeftOut: (path) => path === store.folder || path === store.tmpFolder,
      frozen: new Map(frozen),
      named: words.map((word) => resolve(own, word)),
      cacheFolders: CACHE_FOLDERS,
      buildFolders: steps.flatMap(({ command }) => buildFoldersOf(command)),
    });
  }

  /** `work` gets the copy of the program's root. It may be called again, as `PrivateCopy.use` says. */
  use<Result>(
    slot: JobSlot,
    work: (root: string, isRepeated: boolean) => Promise<Result>,
  ): Promise<Result> {
    const copy = this.copies.get(slot) ?? new PrivateCopy(this.plan, slot.scratch.folder());
    this.copies.set(slot, copy);
    const root = join(copy.top, relative(this.plan.top, this.own));
    return copy.use((isRepeated) => work(root, isRepeated));
  }
}

/** Whether a path is a link to a program that is installed elsewhere, as a virtual environment's Python is. */
export function leadsToInstalledProgram(path: string, root: string): boolean {
  if (!isFile(path) || !lstatSync(path).isSymbolicLink()) return false;
  const target = realpathSync(path);
  return isMarkedExecutable(target) && pathFrom(realpathSync(root), target).startsWith("../");
}
