import { basename, join } from "node:path";
import { UsageError } from "../model/errors.ts";
import { Claims } from "../system/files/claims.ts";
import { pidOf } from "../system/processes/identity.ts";

const locksOf = (folder: string): Claims => new Claims(folder, "lock");

/** Whether a process is writing to the folder of a run or a study. */
export function isLocked(folder: string): boolean {
  return locksOf(folder).live().length > 0;
}

/**
 * Locks the folder of a run or a study, and returns the function that unlocks it. Each process
 * first adds its own claim and then looks for others, so two can never both succeed.
 */
export function lock(folder: string): () => void {
  const locks = locksOf(folder);
  const own = locks.add();
  const other = locks.live().find((name) => name !== own);
  if (other !== undefined) {
    locks.remove(own);
    throw new UsageError(
      `run ${basename(folder)} is being written by process ${pidOf(locks.ownerOf(other))}. ` +
        `Wait for it; if it is gone, delete ${join(folder, other)}`,
    );
  }
  locks.removeDead();
  return () => locks.remove(own);
}
