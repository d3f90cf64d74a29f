/**
 * A stand-in is a link that leads nowhere, in the place of a file or folder that has not been copied.
 * The system notes when a link is followed, in its access time. That tells what a program has tried to use.
 */

import { existsSync, linkSync, lstatSync, lutimesSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";

/** Nothing can be read or created below a device. */
const NOWHERE = "/dev/null/seedbed-has-not-copied-this";
const LONG_AGO = new Date("2000-01-01T00:00:00Z");

/** One stand-in may have several names, so that one look is enough for them all. */
export function makeStandIn([first, ...others]: readonly string[]): void {
  symlinkSync(NOWHERE, first);
  for (const path of others) linkSync(first, path);
  lutimesSync(first, LONG_AGO, LONG_AGO);
}

/** Whether a program has followed, replaced or deleted it, under any of its names. */
export function wasTouched(paths: readonly string[]): boolean {
  const stats = lstatSync(paths[0], { throwIfNoEntry: false });
  return stats?.atimeMs !== LONG_AGO.getTime() || stats.nlink !== paths.length;
}

/** False if the folder's file system has no links, or keeps no access times for them. */
export function standInsWorkIn(folder: string): boolean {
  const paths = ["first", "second"].map((name) => join(folder, name));
  try {
    makeStandIn(paths);
    return !wasTouched(paths) && !existsSync(paths[1]) && wasTouched(paths);
  } catch {
    return false;
  } finally {
    for (const path of paths) rmSync(path, { force: true });
  }
}
