/** Tells the user's own files from the others that a program opens. */

import { existsSync } from "node:fs";
import { basename, delimiter, dirname, join, relative, resolve, sep } from "node:path";
import type { Store } from "../../store/store.ts";
import { isInside, realPath, resolveAsOpened } from "../../system/files/folders.ts";
import { PACKAGE_ROOT } from "../../system/package.ts";
import { helpersFolder } from "../../system/processes/c-helper.ts";

/** `kept` is what a build tool keeps for itself, as in cargo's `target`. `other` is the system's, an installed package's or seedbed's. */
export type Owner = "user" | "kept" | "other";

const SYSTEM = /^\/(usr|lib\w*|s?bin|etc|opt|var|proc|sys|dev|run|nix|snap)(\/|$)/;
/** Folders that say what they are, by their names or by a file in them. */
const INSTALLED = {
  names: [".git", "node_modules", "site-packages"],
  signs: ["pyvenv.cfg", "conda-meta"],
};
const KEPT = {
  names: ["CMakeFiles", "__pycache__"],
  signs: ["CACHEDIR.TAG", ".rustc_info.json", "CMakeCache.txt"],
};
/** Each Java process keeps a file here, and opens those of the others. */
const OF_JAVA = /^hsperfdata_/;
/** Python opens this in place of a module that has not changed. */
const COMPILED_MODULE = /__pycache__\/([^./]+)\.[^/]+\.pyc$/;

export class UserFiles {
  private readonly root: string;
  /** The system names a working folder by its real path. */
  private readonly linked: { named: string; real: string }[];
  private readonly results: string[];
  private readonly installations: string[];
  private readonly owners = new Map<string, Owner>();

  /** `root` is the folder of the config, or a copy of it. */
  constructor(root: string, store: Store) {
    this.root = root;
    this.linked = [store.tmpFolder, store.folder, root]
      .map((named) => ({ named, real: realPath(named) }))
      .filter(({ named, real }) => named !== real);
    this.results = [store.folder, realPath(store.folder)];
    const programFolders = process.env.PATH?.split(delimiter) ?? [];
    this.installations = [
      PACKAGE_ROOT,
      realPath(helpersFolder(store.binFolder)),
      ...programFolders
        .filter((path) => basename(path) === "bin")
        .map((path) => resolve(path, "..")),
    ].filter((folder) => !isInside(root, folder) && !isInside(folder, root));
  }

  /** The file that a program means by a path, as seedbed names it. */
  pathOf(opened: string): string {
    const path = resolveAsOpened(opened).replace(COMPILED_MODULE, "$1.py");
    const link = this.linked.find(({ real }) => isInside(real, path));
    return link === undefined ? path : join(link.named, relative(link.real, path));
  }

  /** `path` is from `pathOf`. */
  ownerOf(path: string): Owner {
    const isSystem = SYSTEM.test(path) && !isInside(this.root, path) && !this.isNear(path);
    if (isSystem || this.isAbove(path)) return isSystem ? "other" : "user";
    const isHidden = !isInside(this.root, path) && basename(path).startsWith(".");
    return isHidden ? "other" : this.ownerOfFolder(dirname(path));
  }

  /** Whether it has the same two folders at its start as the root, as in `/usr/src`. */
  private isNear(path: string): boolean {
    const [ours, theirs] = [this.root, path].map((each) => each.split(sep).slice(0, 3).join(sep));
    return ours === theirs;
  }

  private isAbove(folder: string): boolean {
    return isInside(folder, this.root);
  }

  private ownerOfFolder(folder: string): Owner {
    let owner = this.owners.get(folder);
    if (owner === undefined) {
      owner = this.isAbove(folder) ? "user" : this.ownerOfFolder(dirname(folder));
      if (owner === "user" && !this.isAbove(folder)) owner = this.ownerBySigns(folder);
      // A folder that is not there yet may get its sign later.
      if (existsSync(folder)) this.owners.set(folder, owner);
    }
    return owner;
  }

  private ownerBySigns(folder: string): Owner {
    const is = ({ names, signs }: typeof KEPT): boolean =>
      names.includes(basename(folder)) || signs.some((sign) => existsSync(join(folder, sign)));
    const isHidden = !isInside(this.root, folder) && basename(folder).startsWith(".");
    // A copy is inside the results folder, and none of that folder's other parts is the user's.
    const isSeedbeds = this.results.some(
      (results) =>
        folder === results || dirname(folder) === results || dirname(dirname(folder)) === results,
    );
    if (
      isHidden ||
      isSeedbeds ||
      this.installations.includes(folder) ||
      is(INSTALLED) ||
      OF_JAVA.test(basename(folder))
    )
      return "other";
    return is(KEPT) ? "kept" : "user";
  }
}
