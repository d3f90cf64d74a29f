/** Repeats a stored case from its recording, and tells whether it took the same path. */

import type { Outcome } from "../../execution/executor.ts";
import type { CaseRecord, Recording } from "../../model/case.ts";
import type { Store } from "../../store/store.ts";
import { bytesOf } from "../../system/files/payload.ts";
import type { ReplayPath } from "../../views/debug.ts";
import { readRecording } from "../../workspace/read-cases/stored-case.ts";

/** To refuse an answer again, or to wait for one, the tester must run. */
export function replayOf(store: Store, id: string, stored: CaseRecord): Recording {
  const { readings, received } = readRecording(store, id, stored);
  const needsTester = ["WA", "JE"].includes(stored.verdict) || stored.waitedForInput;
  return { readings, received: needsTester ? undefined : received };
}

/** Equal counts of readings do not show that a path is the same. Only an equal output, or a fault within the recording, does. */
export function pathOf(
  { result, output, replayEnd }: Outcome,
  stored: CaseRecord,
  storedOutput: Buffer | null,
  { readings, received }: Recording,
): ReplayPath {
  if (readings === undefined || replayEnd === undefined) return "unrecorded";
  const wasStopped = ["TLE", "MLE", "OLE"].includes(stored.verdict);
  if (replayEnd.wentBeyond) return wasStopped && replayEnd.tookAll ? "unknown" : "left";
  if (result.verdict === "RE") return "followed";
  const isSame = output !== null && storedOutput?.equals(bytesOf(output)) === true;
  if (isSame && replayEnd.tookAll) return "followed";
  // What a tester prints need not be what its solver did.
  const areComparable = received === undefined && storedOutput !== null && !wasStopped;
  return !replayEnd.tookAll || areComparable ? "left" : "unknown";
}
