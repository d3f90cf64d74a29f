import { readdirSync, readFileSync } from "node:fs";
import { processStat } from "./identity.ts";

/** The variable by which a supervisor knows its programs' descendants, whatever group they join. */
export const SLOT_VARIABLE = "SEEDBED_SLOT";
const GROUP_FIELD = 2;
const MAX_SWEEPS = 20;

function readProc(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

/** The processes that one job slot's programs have started. Only Linux can list them. */
export class Descendants {
  private readonly mark: string;
  /** For each living process that has been looked at, whether it is ours. */
  private known = new Map<number, boolean>();

  constructor(name: string) {
    this.mark = `${SLOT_VARIABLE}=${name}\0`;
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
      const fresh = this.members(-1).filter((pid) => !killed.has(pid));
      if (fresh.length === 0) return;
      for (const pid of fresh) {
        killed.add(pid);
        try {
          process.kill(pid, "SIGKILL");
        } catch {
          // It has ended already.
        }
      }
    }
  }

  members(group: number): number[] {
    if (process.platform !== "linux") return [];
    const known = new Map<number, boolean>();
    for (const pid of readdirSync("/proc").map(Number).filter(Number.isInteger)) {
      const isOurs = (): boolean =>
        readProc(pid, "environ").includes(this.mark) ||
        Number(processStat(pid)?.[GROUP_FIELD]) === group;
      known.set(pid, this.known.get(pid) ?? isOurs());
    }
    this.known = known;
    return [...known].filter(([, ours]) => ours).map(([pid]) => pid);
  }
}
