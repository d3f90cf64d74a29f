/** Files that a solver's cases open, and that its snapshot does not have yet. */

import { existsSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { UsageError, withFile } from "../../model/errors.ts";
import type { CommandProgram, Files } from "../../model/task.ts";
import type { Store } from "../../store/store.ts";
import { isFile, isInside, pathFrom } from "../../system/files/folders.ts";
import { hashIfThere, lastChangeOf, stampOf } from "../../system/files/hash.ts";
import type { PrivateCopy } from "../../system/files/private-copy.ts";
import { checkSize, isMarkedExecutable } from "../find-files.ts";
import { buildsWhenRun } from "../languages/index.ts";
import { UserFiles } from "./user-files.ts";

/** Tools look for these in every folder above their own, and a copy is below the user's folder. */
const SEARCHED_UPWARD =
  /\/(Cargo\.toml|package\.json|rust-toolchain(\.toml)?|\.cargo\/config(\.toml)?|go\.(mod|work)|\.python-version)$/;

export function isSearchedUpward(path: string): boolean {
  return SEARCHED_UPWARD.test(path);
}

export function hasNotChanged({ takenAt }: CommandProgram, path: string, root: string): boolean {
  return takenAt === undefined || lastChangeOf(path, root) <= Date.parse(takenAt) + 1;
}

export function changedSince({ takenAt = "" }: CommandProgram, path: string): UsageError {
  return new UsageError(
    `the solver reads ${relative(".", path)}, which has changed since its run began (${takenAt.slice(0, 19)} UTC), ` +
      "so seedbed has stopped: the result would be that of another program. Start a new run of the solver by its name",
  );
}

/** By store, and then by snapshot. The settings of one solver, and the runs that stand for it, share their late files. */
const shared = new WeakMap<Store, Map<string, Files>>();

/** What one case has done. */
export interface CaseFiles {
  /** The paths that it opened. */
  read: Iterable<string>;
  /** Whether it, or an earlier step, has written a file itself. */
  isWritten(path: string): boolean;
  /** Its copy of the folder, and the copy of the root in that. */
  copy: PrivateCopy;
  copyRoot: string;
}

export class LateFiles {
  /** All that have joined, by their names from the root. */
  readonly joined: Files;
  private readonly program: CommandProgram;
  private readonly store: Store;
  private readonly root: string;
  private readonly users: UserFiles;
  private readonly known: Files;
  /** The stamps of the user's own files that were found to be the snapshot's. */
  private readonly checked = new Map<string, string>();

  constructor(program: CommandProgram, store: Store) {
    this.program = program;
    this.store = store;
    this.root = store.findFolder(program.root);
    this.users = new UserFiles(this.root, store);
    this.known = { ...program.libraries, ...program.files };
    const snapshots = shared.get(store) ?? new Map<string, Files>();
    const key = `${program.root} ${program.takenAt}`;
    this.joined = Object.assign(snapshots.get(key) ?? {}, program.opened);
    shared.set(store, snapshots.set(key, this.joined));
  }

  /**
   * Adds the files that a case has opened, and returns them with the names of those that were not there.
   * Throws if one is not as it was when the snapshot was taken. Null if the case must run again, because
   * its copy had a newer version of a file that has joined meanwhile. `frozen` are those that the copy had.
   */
  note(files: CaseFiles, frozen: Files): { opened: Files; lacking: string[] } | null {
    const { copy, copyRoot, isWritten } = files;
    const opened: Files = {};
    const lacking: string[] = [];
    for (const path of new Set([...files.read].map((each) => this.users.pathOf(each)))) {
      const isInCopy = isInside(copy.top, path);
      // A relative path may lead above the top of the copy.
      if (!isInCopy && isInside(this.store.tmpFolder, path) && !existsSync(path)) {
        const name = pathFrom(copyRoot, path);
        if (!isWritten(path) && !isSearchedUpward(path)) lacking.push(name);
        continue;
      }
      const original = isInCopy ? resolve(this.root, relative(copyRoot, path)) : path;
      if (!this.counts(original) || (!isInCopy && (isWritten(path) || isSearchedUpward(path))))
        continue;
      const name = pathFrom(this.root, original);
      const hash = this.known[name] ?? this.joined[name];
      if (!isInCopy && hash !== undefined) this.checkSame(path, hash);
      else if (!isInCopy || !(name in frozen)) {
        if (isInCopy ? !copy.changedAt.has(path) : !isFile(path)) {
          if (!existsSync(path)) lacking.push(name);
          continue;
        }
        if (!this.join(name, original, path, copy.changedAt.get(path), isWritten(path)))
          return null;
      }
      // Of a snapshot that was chosen by names, this tells which files are used.
      if (!(name in this.known) || this.program.built === undefined)
        opened[name] = hash ?? this.joined[name];
    }
    return { opened, lacking };
  }

  /** Whether a file that a case has lacked is in the snapshot, or is one of the user's. */
  couldHave(name: string): boolean {
    const path = resolve(this.root, name);
    return name in this.known || name in this.joined || (isFile(path) && this.counts(path));
  }

  /** In a build tool's own folder, only a program counts. */
  private counts(path: string): boolean {
    const owner = this.users.ownerOf(path);
    const isBuiltInCases = this.program.steps.some(({ command }) => buildsWhenRun(command));
    return owner === "user" || (owner === "kept" && !isBuiltInCases && isMarkedExecutable(path));
  }

  /** A file that is opened by its full path cannot be replaced by the snapshot's. */
  private checkSame(path: string, hash: string): void {
    const stamp = stampOf(path);
    if (this.checked.get(path) !== stamp && hashIfThere(path) !== hash)
      throw changedSince(this.program, path);
    this.checked.set(path, stamp);
  }

  /** False if the case had a newer version than the one that has joined. */
  private join(
    name: string,
    original: string,
    path: string,
    copiedAt: number | undefined,
    isWritten: boolean,
  ): boolean {
    const { program, joined } = this;
    const isCopyOld = copiedAt !== undefined && copiedAt <= Date.parse(program.takenAt ?? "") + 1;
    const isUnchanged = isFile(original) && hasNotChanged(program, original, this.root);
    if (name in joined) return isCopyOld || isUnchanged;
    if (!isUnchanged && (!isCopyOld || isWritten)) throw changedSince(program, original);
    const source = isUnchanged ? original : path;
    checkSize([source]);
    joined[name] = this.store.objects.put(withFile("read", source, () => readFileSync(source)));
    return true;
  }
}
