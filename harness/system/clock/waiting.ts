/** What Linux says of a thread's waiting. */

import { readIfThere } from "../files/read-file.ts";

/** The scheduler is not asked about a time shorter than this. */
export const GAP_MS = 0.2;

/** The number of `read` on each kind of processor. */
const READ_CALL: Partial<Record<string, number>> = { x64: 0, arm64: 63 };

/** From the text of a `schedstat` file. */
export function waitedMsIn(text: string): number {
  return Number(text.split(" ")[1]) / 1e6;
}

/** How long a process's first thread has been ready, but without a core. Null if the system does not say. */
export function readWaitedMs(pid: number): number | null {
  const text = readIfThere(`/proc/${pid}/schedstat`)?.toString();
  return text === undefined || text.startsWith("0 0 0") ? null : waitedMsIn(text);
}

/** Whether a process is waiting in `read`, for its stdin. */
export function isReadingInput(pid: number): boolean {
  const [call, descriptor] = String(readIfThere(`/proc/${pid}/syscall`))
    .split(" ")
    .map(Number);
  return call === READ_CALL[process.arch] && descriptor === 0;
}
