import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { basename, join } from "node:path";
import { codeOf, UsageError, withFile } from "../errors.ts";

/** The fields of Linux's record of a process, from its state on; null where there is none. */
export function processStat(pid: number): string[] | null {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  } catch {
    return null;
  }
}

const START_TIME = 19;

/** A name for this process that no later one will have, even with the same id. */
export const OWNER = `${process.pid}-${processStat(process.pid)?.[START_TIME] ?? 0}-${hostname()}`;

/** Whether the process of that name may be running. One of another machine always may. */
export function isAlive(owner: string): boolean {
  const [, pid, started, host] = /^(\d+)-(\d+)-(.*)$/.exec(owner) ?? [];
  if (host !== hostname()) return true;
  const stat = processStat(Number(pid));
  if (stat !== null) return stat[0] !== "Z" && stat[START_TIME] === started;
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

const PREFIX = "lock-";

/** The lock files of the living processes that write to a run's folder. */
export function writersOf(folder: string): string[] {
  return readdirSync(folder).filter(
    (name) => name.startsWith(PREFIX) && isAlive(name.slice(PREFIX.length)),
  );
}

/**
 * Claims a run's folder, and returns the function that gives it up. Each claimant writes a file of
 * its own and then looks for others, so two can never both succeed, and a dead one blocks nobody.
 */
export function lock(folder: string): () => void {
  const own = PREFIX + OWNER;
  const path = join(folder, own);
  const busy = (other: string): UsageError =>
    new UsageError(
      `run ${basename(folder)} is being written by process ${other.split("-")[1]}. ` +
        `Wait for it; if it is gone, delete ${join(folder, other)}`,
    );
  if (writersOf(folder).includes(own)) throw busy(own);
  withFile("write", path, () => writeFileSync(path, ""));
  const release = (): void => rmSync(path, { force: true });
  const other = writersOf(folder).find((name) => name !== own);
  if (other !== undefined) {
    release();
    throw busy(other);
  }
  for (const name of readdirSync(folder)) {
    const dead = name.startsWith(PREFIX) && !isAlive(name.slice(PREFIX.length));
    if (dead) rmSync(join(folder, name), { force: true });
  }
  return release;
}
