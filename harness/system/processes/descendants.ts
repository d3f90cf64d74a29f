import { readdirSync, readFileSync } from "node:fs";
import { processStat } from "./identity.ts";

/** The variable by which a supervisor knows its programs' descendants, whatever group they join. */
export const SLOT_VARIABLE = "SEEDBED_SLOT";
const PARENT_FIELD = 1;
const GROUP_FIELD = 2;
const SLOT = new RegExp(`(?:^|\0)${SLOT_VARIABLE}=([^\0]*)`);
const MAX_SWEEPS = 20;
/** The list of processes is made so seldom that it takes this share of the time. */
const LISTING_SHARE = 0.03;
const MAX_LIST_AGE_MS = 200;

function readProc(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

const allPids = (): number[] =>
  process.platform === "linux" ? readdirSync("/proc").map(Number).filter(Number.isInteger) : [];

/** Sends a signal to a process that has no group of its own. On Linux, its descendants get it too. */
export function signalFamily(first: number, signal: NodeJS.Signals): void {
  const parents = allPids().map((pid) => [pid, Number(processStat(pid)?.[PARENT_FIELD])]);
  const family = new Set([first]);
  for (const member of family)
    for (const [pid, parent] of parents) if (parent === member) family.add(pid);
  for (const pid of family) send(pid, signal);
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended already.
  }
}

/** A process's job slot, if it has one, and its group. */
interface Owner {
  slot: string | undefined;
  group: number;
}

/** All the machine's processes. Those in `known` are not read again. */
function listProcesses(known?: ReadonlyMap<number, Owner>): Map<number, Owner> {
  const ownerOf = (pid: number): Owner => ({
    slot: SLOT.exec(readProc(pid, "environ"))?.[1],
    group: Number(processStat(pid)?.[GROUP_FIELD]),
  });
  return new Map(allPids().map((pid) => [pid, known?.get(pid) ?? ownerOf(pid)]));
}

/** One list serves all job slots. With one for each, the work would grow with the square of their number. */
let recent = { processes: new Map<number, Owner>(), until: 0 };

function recentProcesses(): Map<number, Owner> {
  const start = performance.now();
  if (start < recent.until) return recent.processes;
  const processes = listProcesses(recent.processes);
  const end = performance.now();
  recent = { processes, until: end + Math.min(MAX_LIST_AGE_MS, (end - start) / LISTING_SHARE) };
  return processes;
}

/** The processes that one job slot's programs have started. Only Linux can list them. */
export class Descendants {
  private readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  /** The resident memory of some of them. Null where it cannot be known. */
  residentMb(members: readonly number[]): number | null {
    if (members.length === 0) return null;
    let anonymous = 0;
    let shared = 0;
    for (const status of members.map((pid) => readProc(pid, "status"))) {
      const field = (name: string): number =>
        Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(status)?.[1] ?? 0);
      anonymous += field("RssAnon");
      shared = Math.max(shared, field("RssFile") + field("RssShmem"));
    }
    return (anonymous + shared) / 1024;
  }

  /** Ends them all, and any that they start meanwhile. */
  sweep(): void {
    const killed = new Set<number>();
    for (let round = 0; round < MAX_SWEEPS; round++) {
      const fresh = [...listProcesses()].flatMap(([pid, { slot }]) =>
        slot === this.name && !killed.has(pid) ? pid : [],
      );
      if (fresh.length === 0) return;
      for (const pid of fresh) {
        killed.add(pid);
        send(pid, "SIGKILL");
      }
    }
  }

  /** The leader is named, since it may have been listed before it got its group and its variables. */
  members(leader: number): number[] {
    if (process.platform !== "linux") return [];
    const members = [leader];
    for (const [pid, { slot, group }] of recentProcesses())
      if (pid !== leader && (slot === this.name || group === leader)) members.push(pid);
    return members;
  }
}
