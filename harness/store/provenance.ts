import { execFile } from "node:child_process";
import { availableParallelism, cpus, hostname, totalmem } from "node:os";
import { promisify } from "node:util";
import { VERSION } from "../package.ts";
import type { Machine, RunHeader } from "./format.ts";

const GIT_TIMEOUT_MS = 5000;

export function thisMachine(): Machine {
  return {
    host: hostname(),
    platform: `${process.platform}-${process.arch}`,
    cpu: cpus()[0]?.model ?? "unknown",
    cores: availableParallelism(),
    memoryMb: Math.round(totalmem() / 2 ** 20),
    node: process.versions.node,
    seedbed: VERSION,
  };
}

/** The commit that a folder is at, and whether tracked files differ from it; null without one. */
export async function gitState(folder: string): Promise<RunHeader["git"]> {
  const args = ["--no-optional-locks", "status", "--porcelain=v2", "--branch", "-uno"];
  try {
    const options = { cwd: folder, timeout: GIT_TIMEOUT_MS };
    const { stdout } = await promisify(execFile)("git", args, options);
    const commit = /^# branch\.oid ([0-9a-f]{40,})$/m.exec(stdout)?.[1];
    return commit === undefined ? null : { commit, dirty: /^[^#\n]/m.test(stdout) };
  } catch {
    return null;
  }
}
