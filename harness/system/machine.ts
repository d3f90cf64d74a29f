import { availableParallelism, cpus, hostname, totalmem } from "node:os";
import { MAX_JOBS } from "../model/defaults.ts";
import type { Machine } from "../model/run.ts";
import { readIfThere } from "./files/read-file.ts";
import { VERSION } from "./package.ts";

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

const textOf = (path: string): string => readIfThere(path)?.toString().trim() ?? "";

/** The numbers in a list such as `0-3,8`. */
function numbersIn(list: string): number[] {
  return list.split(",").flatMap((range) => {
    const [first, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  });
}

/** How many cores' worth of time the process's control group, and each above it, may use. */
function quotas(read: typeof textOf): number[] {
  const parts = (/^0::(.*)/m.exec(read("/proc/self/cgroup"))?.[1] ?? "").split("/");
  const pairs = [
    ...parts.map((_, at) =>
      read(`/sys/fs/cgroup${parts.slice(0, at + 1).join("/")}/cpu.max`).split(" "),
    ),
    ["quota", "period"].map((name) => read(`/sys/fs/cgroup/cpu/cpu.cfs_${name}_us`)),
  ];
  return pairs
    .map(([quota, period]) => Number(quota) / Number(period))
    .filter((cores) => cores > 0);
}

/** The physical cores that this process may use. Only Linux says which hardware threads share one; elsewhere the threads are counted. */
export function physicalCores(read = textOf, threads = availableParallelism()): number {
  const allowed = /^Cpus_allowed_list:\s*(\S+)/m.exec(read("/proc/self/status"))?.[1];
  const coreOf = (thread: number): string =>
    read(`/sys/devices/system/cpu/cpu${thread}/topology/thread_siblings_list`) || String(thread);
  const count = allowed === undefined ? threads : new Set(numbersIn(allowed).map(coreOf)).size;
  return Math.max(1, Math.floor(Math.min(count, threads, MAX_JOBS, ...quotas(read))));
}
